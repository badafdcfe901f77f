import { t } from "../../core/language.js";
import { html } from "../../core/screen.js";
import { icon } from "../../ui/icon.js";

export const LONGEST_SEARCH = 255;

/**
 * The page never writes into the box after the first draw, since that would break off a Chinese word in the making.
 * @param {string} initial
 * @param {(words: string) => void} submitted
 * @param {(words: string) => void} [typed] told of each edit, but not of the letters that spell out a Chinese word
 */
export function searchBox(initial, submitted, typed) {
  const edited = (/** @type {InputEvent} */ { isComposing, target }) =>
    isComposing || typed?.(/** @type {HTMLInputElement} */ (target).value.trim());
  const submit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const input = /** @type {HTMLInputElement} */ (/** @type {HTMLFormElement} */ (event.target).elements[0]);
    // A phone's keyboard would cover the results.
    if (matchMedia("(pointer: coarse)").matches) input.blur();
    submitted(input.value.trim());
  };
  return html`<form class="search" role="search" @submit=${submit}>
    <input type="search" name="q" value=${initial} maxlength=${LONGEST_SEARCH} autocomplete="off" enterkeyhint="search"
      aria-label=${t("search.label")} placeholder=${t("search.label")} @input=${edited} @compositionend=${edited} />
    <button class="button dark" aria-label=${t("search.go")}>${icon("search")}</button>
  </form>`;
}
