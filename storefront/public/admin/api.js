import { call, freshToken } from "../account/session.js";
import { codeOf, Complaint, Refusal, send, toQuery } from "../core/http.js";
import { sentence } from "../core/language.js";
import { listing } from "../core/listing.js";
import { once } from "../core/once.js";

export const FILE_TIMEOUT_MS = 600_000;

/** @type {(method: string, path: string, options?: import("../core/http.js").Options) => Promise<any>} */
export const admin = (method, path, options) => call(method, `/admin${path}`, options);

/** An answer with its ETag. @typedef {{version: any, tag?: string}} Tagged */

/** @type {(method: string, path: string, options?: import("../core/http.js").Options) => Promise<Tagged>} */
export async function tagged(method, path, options) {
  /** @type {string | undefined} */
  let tag;
  const onResponse = (/** @type {Response} */ { headers }) => void (tag = headers.get("ETag") ?? undefined);
  return { version: await admin(method, path, { ...options, onResponse }), tag };
}

/** @type {(path: string, signal: AbortSignal, filters?: Record<string, string | null>) => ReturnType<typeof listing>} */
export const adminList = (path, signal, filters) =>
  listing((query) => admin("GET", `${path}?${query}`, { signal }), filters);

/**
 * A POST that takes effect once, also if it gets no answer and the admin sends it again.
 * @param {string} path
 * @param {unknown} body
 * @param {{occasion?: string | number, timeoutMs?: number}} [options] On another occasion the same body is a new wish.
 *   That is another dialog, or another count of what such POSTs have made, as the page shows it.
 */
export const postOnce = (path, body, { occasion, timeoutMs } = {}) =>
  once(JSON.stringify([path, body, occasion]), (key) => admin("POST", path, { key, body, timeoutMs }));

/** @param {unknown} error */
export function unlessMissing(error) {
  if (codeOf(error) !== "NOT_FOUND") throw error;
}

/**
 * For a `catch`. It shows a refusal at the field that has caused it.
 * @param {string} field
 * @param {string} code
 * @param {string} [text] if the API's own words will not do
 */
export const refusedAt = (field, code, text) => (/** @type {Error} */ error) => {
  throw codeOf(error) === code ? new Complaint(text ?? sentence(error), field) : error;
};

/**
 * A plain link could not send the token.
 * @param {string} path of a list, whose last word names the file
 * @param {Record<string, string | null>} [filters]
 */
export async function downloadCsv(path, filters = {}) {
  const response = await send("GET", `/admin${path}?${toQuery(filters)}`, {
    token: await freshToken(),
    accept: "text/csv",
    timeoutMs: FILE_TIMEOUT_MS,
  });
  await saveFile(response, `${path.split("/").pop()}.csv`);
}

/** Hands an answer to the browser as a download. @type {(response: Response, name: string) => Promise<void>} */
export async function saveFile(response, name) {
  const file = await response.blob().catch(() => Promise.reject(new Refusal(0, { code: "OFFLINE" })));
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
