// A spreadsheet's way into the shop: it is chosen, tried in a dry run, and only then sent for real.
import { freshToken } from "../../account/session.js";
import { action } from "../../core/action.js";
import { Complaint, newKey, Refusal, send, toQuery } from "../../core/http.js";
import { html, nothing } from "../../core/screen.js";
import { complaint } from "../../ui/complaint.js";
import { field } from "../../ui/form.js";
import { admin, FILE_TIMEOUT_MS, saveFile } from "../api.js";
import { forAdmins } from "../role.js";
import { t } from "../texts.js";
import { table, warning } from "./layout.js";

const XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";
const LARGEST_BYTES = 64 * 2 ** 20;
const LISTED_AT_FIRST = 5;

/**
 * A dry run, with the very bytes and query that it was made from. It has a `result` or an `error`.
 * @typedef {{body: Blob, query: string, key: string, result?: any, error?: unknown, done?: boolean}} Trial
 */

/**
 * @param {string} path takes the file as its body, and the form's other fields as its query
 * @param {{onFile?: () => void, query?: () => string[][]}} [page] `onFile` is told when another file, sheet or encoding
 *   is chosen. `query` gives further parameters, which the page has taken from outside the form.
 */
export function upload(path, page = {}) {
  const sending = action();
  /** @type {File | undefined} */
  let file;
  /** @type {{bytes: () => Promise<Blob>, options: Record<string, string>} | undefined} */
  let chosen;
  let changes = 0;
  /** @type {Trial | undefined} */
  let tried;
  /** Whether `tried` is the dry run of the latest choices. If not, it stays on the screen but cannot be confirmed. */
  let current = false;

  /** @param {Event} event */
  function choose({ target, currentTarget }) {
    file = /** @type {HTMLInputElement} */ (target).files?.[0] ?? file;
    const source = file;
    if (!source) return;
    const typed = [...new FormData(/** @type {HTMLFormElement} */ (currentTarget))];
    const { charset, ...options } = Object.fromEntries(typed.map(([name, value]) => [name, String(value).trim()]));
    /** @type {Promise<Blob> | undefined} */
    let bytes;
    chosen = { bytes: () => (bytes ??= read(source, charset)), options };
    tried = undefined;
    page.onFile?.();
    preview();
  }

  function preview() {
    if (!chosen) return;
    const { bytes, options } = chosen;
    const query = String(new URLSearchParams([...toQuery(options), ...(page.query?.() ?? [])]));
    const change = ++changes;
    current = false;
    sending.run(async () => {
      if (change !== changes) return;
      try {
        const body = await bytes();
        const answer = await admin("POST", `${path}?dryRun=true&${query}`, { body, timeoutMs: FILE_TIMEOUT_MS }).then(
          (result) => ({ result }),
          (error) => (error instanceof Refusal && error.status === 400 ? { error } : Promise.reject(error)),
        );
        if (change === changes) [tried, current] = [{ body, query, key: newKey(), ...answer }, true];
      } catch (error) {
        if (change === changes) throw error;
      }
    }, `preview ${change}`);
  }

  /** @param {Trial} shown */
  const confirm = (shown) =>
    sending.run(async () => {
      const { body, query, key } = shown;
      shown.result = await admin("POST", `${path}?${query}`, { body, key, timeoutMs: FILE_TIMEOUT_MS });
      shown.done = true;
    }, shown.key);

  /** So that choosing the same file again, once it is mended, counts as a change. @param {Event} event */
  function clear({ target }) {
    /** @type {HTMLInputElement} */ (target).value = "";
  }

  /** What the latest dry run is doing, or why it has no answer. */
  function progress() {
    if (sending.busy)
      return html`<p class="row progress" role="status"><span class="spinner"></span>${t("upload.reading")}</p>`;
    if (!sending.error) return nothing;
    const again = sending.error instanceof Refusal && sending.error.status !== 413;
    return html`${complaint(sending.error)}${again ? html`<div><button class="button" @click=${preview}>${t("retry")}</button></div>` : nothing}`;
  }

  const isSendingForReal = () => Boolean(tried && sending.busyWith(tried.key));

  return {
    preview,

    /** Whether the file is being sent for real, or has been. */
    isConfirmed: () => Boolean(tried?.done) || isSendingForReal(),

    /** Downloads what the route answers to the previewed file with a further parameter. @type {(parameter: string, name: string) => Promise<void>} */
    async download(parameter, name) {
      if (!tried) return;
      const options = { body: tried.body, token: await freshToken(), accept: "text/csv", timeoutMs: FILE_TIMEOUT_MS };
      await saveFile(await send("POST", `/admin${path}?${parameter}&${tried.query}`, options), name);
    },

    /** It is locked while a file is sent for real, since another file would hide how that ends. @param {unknown} [fields] */
    form: (fields) =>
      forAdmins(html`<form class="stack" @change=${choose} @submit=${(/** @type {Event} */ event) => event.preventDefault()}>
        <fieldset class="stack" ?disabled=${isSendingForReal()}>
          <label class="field drop"><span>${t("upload.file")}</span><input type="file" accept=".csv,.tsv,.txt,.xlsx" @click=${clear} /></label>
          ${fields}
          <details>
            <summary>${t("upload.more")}</summary>
            <div class="fields">
              ${field("charset", t("upload.encoding"), { hint: t("upload.encodingHint") })} ${field("sheet", t("upload.sheet"), { hint: t("upload.sheetHint") })}
            </div>
          </details>
        </fieldset>
      </form>`),

    /**
     * @param {object} view
     * @param {(result: any) => unknown} view.report
     * @param {(result: any) => number} view.changed
     * @param {string} view.label
     * @param {unknown} view.done
     * @param {(error: unknown) => unknown} [view.refused] shows why the dry run has refused the file
     * @param {(trial: Trial) => unknown} [view.below] is shown under a report and under a refusal alike
     */
    outcome({ report, changed, label, done, refused = mistakes, below }) {
      const shown = tried;
      if (!shown) return progress();
      const offer = () => html`<div class="heading">
        <h2>${t("upload.preview")}</h2>
        <button class="button primary" ?disabled=${!current || !changed(shown.result)} aria-disabled=${sending.busy} @click=${() => confirm(shown)}>${label}</button>
      </div>`;
      const accepted = () => html`${shown.done ? html`<p class="notice good" role="status">${done}</p>` : offer()}
        ${current ? mistakes(sending.error) : nothing} ${report(shown.result)}`;
      return html`${current ? nothing : progress()} ${shown.error ? refused(shown.error) : accepted()} ${below?.(shown)}`;
    },
  };
}

/** @type {(file: File, charset: string) => Promise<Blob>} */
async function read(file, charset) {
  if (file.size > LARGEST_BYTES) throw new Complaint(t("upload.tooLarge"));
  const bytes = await file.arrayBuffer().catch(() => Promise.reject(new Complaint(t("upload.unreadable"))));
  // Windows calls a CSV file an Excel sheet, so the name decides.
  return new Blob([bytes], {
    type: /\.xlsx$/i.test(file.name) ? XLSX : `text/csv${charset && `; charset=${charset}`}`,
  });
}

/** @param {unknown} error */
export function mistakes(error, advice = t("upload.mend")) {
  const { errors = [], errorCount = 0 } = error instanceof Refusal ? error.problem : {};
  if (!errors.length) return complaint(error);
  return html`<p class="notice bad" role="alert">${advice}</p>${badLines(errors, errorCount)}`;
}

/** @type {(errors: Mistake[], all: number) => unknown} */
export const badLines = (errors, all) =>
  folded(
    errors,
    (some) =>
      html`<div class="card">${table(some, [
        [t("upload.line"), ({ line }) => line, "tight"],
        [t("upload.wrong"), ({ message }) => message, "prose"],
      ])}</div>`,
    firstOf(errors.length, all),
  );

/**
 * Shows the start of a list and the rest on request, so that a long one does not bury what follows it.
 * @template T
 * @param {T[]} items
 * @param {(some: T[]) => unknown} view
 * @param {unknown} [end]
 */
export function folded(items, view, end) {
  const rest = items.slice(LISTED_AT_FIRST);
  if (rest.length < 2) return html`${view(items)}${end}`;
  return html`${view(items.slice(0, LISTED_AT_FIRST))}
    <details class="folded"><summary>${t("upload.rest", { count: rest.length })}</summary><div class="stack">${view(rest)}${end}</div></details>`;
}

/** @param {Mistake} doubt */
export const lineWarning = ({ line, message }) => warning(t("upload.atLine", { line: String(line), message }));

/** @type {(listed: number, all: number) => unknown} */
export const firstOf = (listed, all) =>
  listed < all ? html`<p class="muted small">${t("upload.firstOf", { listed, all })}</p>` : nothing;
