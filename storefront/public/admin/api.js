import { call, freshToken } from "../account/session.js";
import { codeOf, Complaint, Refusal, send } from "../core/http.js";
import { listing } from "../core/listing.js";
import { once } from "../core/once.js";
import { resource } from "../core/resource.js";

export const FILE_TIMEOUT_MS = 600_000;

/** @type {(method: string, path: string, options?: import("../core/http.js").Options) => Promise<any>} */
export const admin = (method, path, options) => call(method, `/admin${path}`, options);

/** @type {(path: string, signal: AbortSignal, filters?: Record<string, string | null>) => ReturnType<typeof listing>} */
export const adminList = (path, signal, filters) =>
  listing((query) => admin("GET", `${path}?${query}`, { signal }), filters);

/** @param {Record<string, string | null | undefined>} values empty ones are left out */
export const toQuery = (values) =>
  new URLSearchParams(Object.entries(values).flatMap(([name, value]) => (value ? [[name, value]] : [])));

/**
 * A POST that takes effect once, also if it gets no answer and the admin sends it again.
 * @param {string} path
 * @param {unknown} body
 * @param {{seen?: number, timeoutMs?: number}} [options] `seen` counts what earlier POSTs have made, as the page shows
 *   it. Once the admin has seen one more, the same body is a new wish.
 */
export const postOnce = (path, body, { seen, timeoutMs } = {}) =>
  once(JSON.stringify([path, body, seen]), (key) => admin("POST", path, { key, body, timeoutMs }));

/** The refusal of a save that would have undone another one. */
export class Overtaken extends Complaint {
  constructor() {
    super("A newer version has been saved since you opened this page. To keep it safe, this change was not made.");
  }
}

/**
 * What a form edits. A save or a deletion goes through only if nobody else has saved since it was read.
 * @template T
 * @param {string} path
 * @param {AbortSignal} signal
 * @param {T} [blank] stands in for one that does not exist yet
 * @returns {Resource<T> & {save: (body: unknown) => Promise<T>, remove: () => Promise<unknown>}}
 */
export function editable(path, signal, blank) {
  /** @type {string | undefined} */
  let tag;
  const onResponse = (/** @type {Response} */ response) => void (tag = response.headers.get("ETag") ?? undefined);
  /** @type {(method: string, body?: unknown) => Promise<any>} */
  const change = (method, body) =>
    admin(method, path, { body, ifMatch: tag, onResponse }).catch((error) => {
      throw codeOf(error) === "PRECONDITION_FAILED" ? new Overtaken() : error;
    });
  const state = resource(async () => blank ?? admin("GET", path, { signal, onResponse }));
  return Object.assign(state, {
    save: (/** @type {unknown} */ body) => change("PUT", body),
    remove: () => change("DELETE").catch(unlessMissing),
  });
}

/**
 * Looks before it creates, since a PUT would replace what is there without a word.
 * @param {string} path
 * @param {unknown} body
 * @param {Complaint} taken
 */
export async function create(path, body, taken) {
  if (await admin("GET", path).catch(unlessMissing)) throw taken;
  return admin("PUT", path, { body });
}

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
  throw codeOf(error) === code ? new Complaint(text ?? error.message, field) : error;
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
  const file = await response.blob().catch(() => Promise.reject(new Refusal(0, { code: "OFFLINE" })));
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(file),
    download: `${path.split("/").pop()}.csv`,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
