// The controls that change something. A viewer gets none of them.
import { html } from "../../core/screen.js";
import { complaint } from "../../ui/complaint.js";
import { reopenIfOutdated } from "../editable.js";
import { forAdmins, mayChange } from "../role.js";

/** @type {(label: unknown, click: (event: Event) => unknown, more?: {style?: string, busy?: boolean}) => unknown} */
export const changeButton = (label, click, { style = "", busy = false } = {}) =>
  forAdmins(
    html`<button type="button" class="button ${style}" aria-disabled=${busy} @click=${click}>${label}</button>`,
  );

/** A link to a page that is only there to change something. @type {(label: string, path: string, style?: string) => unknown} */
export const changeLink = (label, path, style = "") =>
  forAdmins(html`<a class="button ${style}" href="#${path}">${label}</a>`);

/**
 * A page's form, with its button and what went wrong. A viewer can read its fields.
 * They are locked during a save, which may lead to another page and would leave later typing behind.
 * @param {{saving: Action, save: (event: SubmitEvent) => void, label: string}} form
 * @param {unknown} fields
 */
export function editForm({ saving, save, label }, fields) {
  /** @param {SubmitEvent} event */
  function submit(event) {
    if (saving.busy) return event.preventDefault();
    save(event);
    saving.idle().then(reopenIfOutdated);
  }
  return html`<form class="stack" @submit=${submit}>
    <fieldset class="stack" ?disabled=${!mayChange() || saving.busy}>${fields}</fieldset>
    ${complaint(saving.error)}
    <div class="row end">${forAdmins(html`<button class="button primary large" aria-disabled=${saving.busy}>${label}</button>`)}</div>
  </form>`;
}
