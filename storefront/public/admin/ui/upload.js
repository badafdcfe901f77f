// A spreadsheet's way into the shop: it is chosen, tried in a dry run, and only then sent for real.
import { action } from "../../core/action.js";
import { Complaint, newKey, Refusal } from "../../core/http.js";
import { html, nothing } from "../../core/screen.js";
import { complaint } from "../../ui/complaint.js";
import { field } from "../../ui/form.js";
import { admin, FILE_TIMEOUT_MS, toQuery } from "../api.js";
import { forAdmins } from "../role.js";
import { count, table, warning } from "./layout.js";

const XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";
const LARGEST_BYTES = 64 * 2 ** 20;

/** @param {string} path takes the file as its body, and the form's other fields as its query */
export function upload(path) {
  const sending = action();
  /** @type {File | undefined} */
  let file;
  let changes = 0;
  /**
   * The preview, with the very bytes and options that it was made from.
   * @type {{body: Blob, options: Record<string, string>, key: string, result: any, done?: boolean} | undefined}
   */
  let tried;

  /** @param {Event} event */
  function preview({ target, currentTarget }) {
    const input = /** @type {HTMLInputElement} */ (target);
    if (input.files?.length) file = input.files[0];
    const chosen = file;
    if (!chosen) return;
    const typed = [...new FormData(/** @type {HTMLFormElement} */ (currentTarget))];
    const { charset, ...options } = Object.fromEntries(typed.map(([name, value]) => [name, String(value).trim()]));
    const change = ++changes;
    tried = undefined;
    sending.run(async () => {
      if (change !== changes) return;
      const body = await read(chosen, charset);
      const query = toQuery({ ...options, dryRun: "true" });
      try {
        const result = await admin("POST", `${path}?${query}`, { body, timeoutMs: FILE_TIMEOUT_MS });
        if (change === changes) tried = { body, options, key: newKey(), result };
      } catch (error) {
        if (change === changes) throw error;
      }
    }, `preview ${change}`);
  }

  /** @param {NonNullable<typeof tried>} shown */
  const confirm = (shown) =>
    sending.run(async () => {
      const { body, options, key } = shown;
      shown.result = await admin("POST", `${path}?${toQuery(options)}`, { body, key, timeoutMs: FILE_TIMEOUT_MS });
      shown.done = true;
    }, shown.key);

  /** So that choosing the same file again, once it is mended, counts as a change. @param {Event} event */
  function clear({ target }) {
    /** @type {HTMLInputElement} */ (target).value = "";
  }

  return {
    /** @param {unknown} [fields] */
    form: (fields) =>
      forAdmins(html`<form class="stack" @change=${preview} @submit=${(/** @type {Event} */ event) => event.preventDefault()}>
        <label class="field drop"><span>CSV or Excel file</span><input type="file" accept=".csv,.tsv,.txt,.xlsx" @click=${clear} /></label>
        ${fields}
        <details>
          <summary>Encoding and sheet</summary>
          <div class="fields">
            ${field("charset", "Encoding", { hint: "Such as GB18030, if it cannot be told." })} ${field("sheet", "Sheet", { hint: "Its name, if several would fit." })}
          </div>
        </details>
      </form>`),

    /** @param {{report: (result: any) => unknown, changed: (result: any) => number, label: string, done: unknown}} page */
    outcome({ report, changed, label, done }) {
      const shown = tried;
      if (!shown) {
        return sending.busy
          ? html`<p class="row" role="status"><span class="spinner"></span>Reading the file…</p>`
          : mistakes(sending.error);
      }
      const offer = html`<div class="heading">
        <h2>Preview of the changes</h2>
        <button class="button primary" ?disabled=${!changed(shown.result)} aria-disabled=${sending.busy} @click=${() => confirm(shown)}>${label}</button>
      </div>`;
      return html`${shown.done ? html`<p class="notice good" role="status">${done}</p>` : offer} ${mistakes(sending.error)} ${report(shown.result)}`;
    },
  };
}

/** @type {(file: File, charset: string) => Promise<Blob>} */
async function read(file, charset) {
  if (file.size > LARGEST_BYTES) throw new Complaint("A file may have at most 64 MiB.");
  const bytes = await file
    .arrayBuffer()
    .catch(() => Promise.reject(new Complaint("The file cannot be read. Choose it again.")));
  // Windows calls a CSV file an Excel sheet, so the name decides.
  return new Blob([bytes], {
    type: /\.xlsx$/i.test(file.name) ? XLSX : `text/csv${charset && `; charset=${charset}`}`,
  });
}

/** @param {unknown} error */
function mistakes(error) {
  const { errors = [], errorCount = 0 } = error instanceof Refusal ? error.problem : {};
  if (!errors.length) return complaint(error);
  return html`<p class="notice bad" role="alert">Nothing has changed. Mend these lines, and choose the file again.</p>
    ${badLines(errors, errorCount)}`;
}

/** @type {(errors: Mistake[], all: number) => unknown} */
export const badLines = (errors, all) =>
  html`<div class="card">${table(errors, [
    ["Line", ({ line }) => line, "tight"],
    ["What is wrong", ({ message }) => message, "prose"],
  ])}</div>
  ${firstOf(errors.length, all)}`;

/** @param {Mistake} doubt */
export const lineWarning = ({ line, message }) => warning(`Line ${line}: ${message}`);

/** @type {(listed: number, all: number) => unknown} */
export const firstOf = (listed, all) =>
  listed < all ? html`<p class="muted small">These are the first ${listed} of ${count(all)}.</p>` : nothing;
