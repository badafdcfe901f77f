import { locale } from "../../core/language.js";
import { html, redraw } from "../../core/screen.js";
import { countries, countryName } from "../../ui/countries.js";
import { field } from "../../ui/form.js";
import { icon } from "../../ui/icon.js";
import { t } from "../texts.js";

const EUROPEAN_UNION = "AT BE BG CY CZ DE DK EE ES FI FR GR HR HU IE IT LT LU LV MT NL PL PT RO SE SI SK".split(" ");

/** The suggestions of every picker on the page. */
export const countryList = () =>
  html`<datalist id="countries">${[t("countries.eu"), ...countries().values()].map((name) => html`<option value=${name}></option>`)}</datalist>`;

/** @param {string} typed a country's name or code, or the European Union */
function codesOf(typed) {
  const { compare } = new Intl.Collator(locale(), { sensitivity: "base", ignorePunctuation: true });
  const isOneOf = (/** @type {string[]} */ names) => names.some((name) => compare(name, typed) === 0);
  if (isOneOf(["EU", t("countries.eu")])) return EUROPEAN_UNION;
  return [...countries()].filter(isOneOf).map(([code]) => code);
}

/**
 * Moves the countries that a field names, such as "Germany, AT", into the list. What is no country stays in the field.
 * @param {HTMLInputElement} input
 * @param {string[]} chosen
 */
export function takeCountries(input, chosen) {
  const typed = input.value.split(/[,;，；、]/).map((each) => each.trim());
  for (const code of typed.flatMap(codesOf)) if (!chosen.includes(code)) chosen.push(code);
  input.value = typed.filter((each) => each && !codesOf(each).length).join(", ");
  redraw();
}

/**
 * @param {string} name
 * @param {string[]} chosen is changed in place
 */
export function countryPicker(name, chosen) {
  const take = (/** @type {Event} */ { target }) => takeCountries(/** @type {HTMLInputElement} */ (target), chosen);
  /** Enter adds the country, and must not save the form. @param {KeyboardEvent} event */
  const takeOnEnter = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    take(event);
  };
  const remove = (/** @type {string} */ code) => {
    chosen.splice(chosen.indexOf(code), 1);
    redraw();
  };
  const hint = t("countries.hint");
  return html`<div @change=${take} @keydown=${takeOnEnter}>${field(name, t("countries.add"), { list: "countries", hint })}</div>
    <ul class="chosen">
      ${chosen.map((code) => html`<li><button type="button" class="chip" aria-label=${t("countries.remove", { country: countryName(code) })} @click=${() => remove(code)}>${countryName(code)}${icon("cross")}</button></li>`)}
    </ul>`;
}
