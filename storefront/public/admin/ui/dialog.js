import { action } from "../../core/action.js";
import { newKey, Refusal } from "../../core/http.js";
import { complaint } from "../../ui/complaint.js";
import { submitted } from "../../ui/form.js";
import { html, nothing, render } from "../../vendor/lit-html/lit-html.js";
import { t } from "../texts.js";

/**
 * @template T
 * @typedef {T | ((values: Record<string, string>) => T)} Live a function is called again whenever something is typed
 */

/**
 * Asks before doing something. Once confirmed, the dialog cannot be closed until the work is over, because closing it
 * would not stop the work. It stays open with the cause if the work fails.
 * @param {object} question
 * @param {string} question.title
 * @param {string} question.text
 * @param {Live<string>} question.confirm
 * @param {Live<{} | null>} [question.fields]
 * @param {{label: string, choose: () => unknown}} [question.instead] a second answer, which closes the dialog at once
 * @param {(values: Record<string, string>, occasion: string) => Promise<unknown>} work must be safe to repeat. The
 *   occasion is the same for all tries in this dialog, and new in the next one.
 * @returns {Promise<unknown>} resolves when the dialog has closed
 */
export function ask({ title, text, confirm, fields, instead }, work) {
  const dialog = Object.assign(document.createElement("dialog"), { ariaLabel: title });
  const doing = action(draw);
  const occasion = newKey();
  let done = false;
  const send = submitted(doing, async (values) => {
    await work(values, occasion);
    done = true;
    dialog.close();
  });
  const submit = (/** @type {SubmitEvent} */ event) => (doing.busy ? event.preventDefault() : send(event));

  function chooseInstead() {
    instead?.choose();
    dialog.close();
  }

  function draw() {
    const values = Object.fromEntries(
      [...new FormData(dialog.querySelector("form") ?? undefined)].filter(([, value]) => value),
    );
    const now = (/** @type {unknown} */ part) => (typeof part === "function" ? part(values) : part);
    const unsure = doing.error instanceof Refusal && doing.error.passing;
    dialog.setAttribute("closedby", doing.busy ? "none" : "closerequest");
    render(
      html`<form class="stack" @submit=${submit} @input=${draw}>
        <h2>${title}</h2>
        <p class="muted">${text}</p>
        ${fields ? html`<div class="stack" ?inert=${doing.busy}>${now(fields)}</div>` : nothing} ${complaint(doing.error)}
        ${unsure ? html`<p class="notice warn">${t("dialog.unsure")}</p>` : nothing}
        <div class="row end">
          <span class="muted" role="status">${doing.busy ? t("dialog.working") : nothing}</span>
          <button type="button" class="button" ?disabled=${doing.busy} @click=${() => dialog.close()}>${unsure ? t("dialog.close") : t("dialog.back")}</button>
          ${instead ? html`<button type="button" class="button" ?disabled=${doing.busy} @click=${chooseInstead}>${instead.label}</button>` : nothing}
          <button class="button primary" aria-disabled=${doing.busy}>${now(confirm)}</button>
        </div>
      </form>`,
      dialog,
    );
  }

  const open = new AbortController();
  dialog.addEventListener("close", () => {
    // Some browsers do not know `closedby`, and close a dialog on Escape whatever it is doing.
    if (doing.busy && !done) return dialog.showModal();
    open.abort();
    dialog.remove();
  });
  addEventListener("hashchange", () => doing.busy || dialog.close(), { signal: open.signal });
  draw();
  // Now there is a form, from which the live parts can read its first values.
  draw();
  document.body.prepend(dialog);
  dialog.showModal();
  // A long dialog without fields would open at its end, where its first button has taken the focus.
  dialog.scrollTop = 0;
  return new Promise((resolve) => open.signal.addEventListener("abort", resolve));
}
