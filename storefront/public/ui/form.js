import { html, nothing } from "../core/screen.js";
import { complainAtFields, withdrawComplaints } from "./complaint.js";

const INVISIBLE = /^[\s\p{Cf}]*$/u;

/**
 * @typedef {object} FieldOptions
 * @property {string | number} [value] at first; what is typed survives a redraw
 * @property {string} [type]
 * @property {boolean} [required]
 * @property {boolean} [readOnly]
 * @property {number} [maxLength]
 * @property {number} [min]
 * @property {number} [max]
 * @property {string} [step]
 * @property {string} [autocomplete]
 * @property {string} [pattern]
 * @property {string} [placeholder]
 * @property {string} [hint]
 * @property {string} [list] the id of a datalist
 * @property {boolean} [wide]
 * @property {string} [path] what the API calls the field, if that is not its name
 * @property {boolean} [money] the API counts it in minor units
 */

/**
 * @param {string} name
 * @param {string} label
 * @param {FieldOptions} [options]
 */
export const field = (name, label, options = {}) => html`<label class="field ${options.wide ? "wide" : ""}">
  <span>${label}</span>
  <input name=${name} type=${options.type ?? "text"} value=${options.value ?? ""} ?required=${options.required}
    maxlength=${options.maxLength ?? nothing} min=${options.min ?? nothing} max=${options.max ?? nothing} step=${options.step ?? nothing}
    ?readonly=${options.readOnly} pattern=${options.pattern ?? nothing} placeholder=${options.placeholder ?? nothing}
    data-path=${options.path ?? nothing} ?data-money=${options.money}
    list=${options.list ?? nothing} autocomplete=${options.autocomplete ?? "off"} />
  ${options.hint ? html`<small>${options.hint}</small>` : nothing}
</label>`;

/**
 * A form's submit handler. The work gets the fields that are not blank, trimmed. Its error is shown at the fields that
 * it names.
 * @param {Action} doing
 * @param {(values: Record<string, string>, form: HTMLFormElement) => Promise<unknown>} work
 */
export const submitted = (doing, work) => (/** @type {SubmitEvent} */ event) => {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.currentTarget);
  withdrawComplaints(form);
  for (const input of form.querySelectorAll("input")) {
    if (input.type === "text") input.value = INVISIBLE.test(input.value) ? "" : input.value.trim();
  }
  if (!form.reportValidity()) return;
  const filled = [...new FormData(form)]
    .map(([name, value]) => [name, String(value).trim()])
    .filter(([, value]) => value);
  const place = location.hash;
  doing.run(async () => {
    // While this waited for its turn, an earlier submission may have closed the form.
    if (location.hash !== place || !form.getClientRects().length) return;
    try {
      await work(Object.fromEntries(filled), form);
    } catch (error) {
      complainAtFields(form, error);
      throw error;
    }
  }, JSON.stringify(filled));
};
