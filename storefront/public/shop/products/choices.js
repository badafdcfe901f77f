// A row of buttons of which one can be chosen, such as the sizes of a shoe. Sales and products both have it.
import { t } from "../../core/language.js";
import { nameOf, optionsOf, restOfTitle, sharedTitle } from "../../core/names.js";
import { html, nothing } from "../../core/screen.js";

/** @typedef {{label: string, checked: boolean, mark?: "soldOut" | "missing", choose: () => void}} Choice */

/**
 * A marked choice can still be chosen. So the keyboard reaches it, and no choice shuts the shopper in.
 * @param {unknown} legend
 * @param {string} name shared by all buttons that exclude each other
 * @param {Choice[]} choices
 */
export const choiceRow = (legend, name, choices) => html`<fieldset class="sizes">
  <legend>${legend}</legend>
  <div>
    ${choices.map(
      ({ label, checked, mark, choose }) => html`<label data-mark=${mark ?? nothing}>
        <input type="radio" name=${name} .checked=${checked} @change=${choose} />
        <span>${label}${mark ? html`<span class="unseen"> ${t(`choice.${mark}`)}</span>` : nothing}</span>
      </label>`,
    )}
  </div>
</fieldset>`;

/**
 * Says which variant it is where there is nothing to choose. A name may not: "Pegasus 41" can be any size.
 * @param {{options?: Options}} product
 */
export const optionsLine = (product) => (product.options ? html`<p class="small">${optionsOf(product)}</p>` : nothing);

/**
 * One short label for each product, such as "Red / 42". Where the options do not tell them apart, the titles do, and
 * failing those the SKUs.
 * @param {(import("../../core/names.js").Named & {sku: string})[]} products
 */
export function labelsOf(products) {
  const shared = sharedTitle(products.map((each) => each.title));
  const byOptions = products.map(({ options = {} }) => Object.values(options).join(" / "));
  if (shared && byOptions.every(Boolean) && new Set(byOptions).size === products.length) return byOptions;
  const labels = products.map(
    ({ title, options }, i) =>
      (title === shared && byOptions[i]) || nameOf({ title: restOfTitle(title, shared), options }),
  );
  return labels.map((label, i) =>
    labels.indexOf(label) === labels.lastIndexOf(label) ? label : `${label} (${products[i].sku})`,
  );
}

/**
 * The names of the options, such as "Colour" and "Size", if all products have the same ones. Otherwise none.
 * @param {{options?: Options}[]} products
 */
export function sharedOptionNames(products) {
  const namesOf = (/** @type {{options?: Options}} */ { options = {} }) => Object.keys(options);
  const names = namesOf(products[0]);
  const isSame = (/** @type {string[]} */ others) =>
    others.length === names.length && others.every((name) => names.includes(name));
  return products.map(namesOf).every(isSame) ? names : [];
}
