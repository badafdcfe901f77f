import { t } from "../core/language.js";
import { html } from "../core/screen.js";

/**
 * A quantity from 1 to `most`. It shows `value` until its owner takes up a change.
 * @param {string} label
 * @param {number} value
 * @param {number} most
 * @param {(value: number) => void} change
 */
export function stepper(label, value, most, change) {
  const ask = (/** @type {number} */ wanted) => {
    const allowed = Math.min(Math.max(Math.trunc(wanted) || 1, 1), most);
    if (allowed !== value) change(allowed);
  };
  const typed = (/** @type {Event} */ event) => {
    const input = /** @type {HTMLInputElement} */ (event.target);
    const wanted = input.valueAsNumber;
    input.value = String(value);
    ask(wanted);
  };
  return html`<div class="stepper" role="group" aria-label=${label}>
    <button type="button" aria-label=${t("fewer")} aria-disabled=${value <= 1} @click=${() => ask(value - 1)}>−</button>
    <input type="number" min="1" max=${most} aria-label=${t("quantity")} .value=${String(value)} @change=${typed} />
    <button type="button" aria-label=${t("oneMore")} aria-disabled=${value >= most} @click=${() => ask(value + 1)}>+</button>
  </div>`;
}

// A typed number counts once its input is left. Safari does not leave an input when a button is tapped.
addEventListener(
  "click",
  ({ target }) => {
    const typing = document.querySelector(".stepper input:focus");
    if (typing instanceof HTMLElement && typing !== target) typing.blur();
  },
  { capture: true },
);
