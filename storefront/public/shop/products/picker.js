// Choosing one variant of a group, option by option.
import { t } from "../../core/language.js";
import { html, nothing } from "../../core/screen.js";
import { choiceRow, labelsOf, sharedOptionNames } from "./choices.js";

/** A product, and its value in each row of the picker. @typedef {{product: Product, values: string[]}} Variant */
/** @typedef {ReturnType<typeof picker>} Picker */
/** @typedef {import("./choices.js").Choice} Choice */

const MOST_NAMED = 6;

/** A product that only sales sell has no stock of its own to run out of. @param {Product} product */
export const isSoldOut = ({ inStock, saleOnly }) => !inStock && !saleOnly;

/**
 * Each option gets a row. If the options do not tell the products apart, one row lists them all, and has no name.
 * @param {Product[]} products
 * @returns {{names: string[], variants: Variant[]}}
 */
function rowsOf(products) {
  const names = sharedOptionNames(products);
  const variants = products.map((product) => ({ product, values: names.map((name) => product.options?.[name] ?? "") }));
  if (new Set(variants.map(({ values }) => JSON.stringify(values))).size === products.length)
    return { names, variants };
  const labels = labelsOf(products);
  return { names: [""], variants: products.map((product, i) => ({ product, values: [labels[i]] })) };
}

/**
 * It never chooses for the shopper, except in a row that has only one value.
 * @param {Product[]} products a group, or one product alone
 * @param {string | undefined} sku of the one that is chosen at first
 * @param {() => void} changed
 */
export function picker(products, sku, changed) {
  const { names, variants } = rowsOf(products);
  const valuesByRow = names.map((_, row) => [...new Set(variants.map(({ values }) => values[row]))]);
  /** The value that is chosen in each row. Some variant always has them all. @type {(string | undefined)[]} */
  let chosen =
    variants.find(({ product }) => product.sku === sku)?.values ??
    valuesByRow.map((values) => (values.length === 1 ? values[0] : undefined));
  let hasUndone = false;

  /** @param {(string | undefined)[]} wanted */
  const having = (wanted) =>
    variants.filter(({ values }) => wanted.every((value, row) => value === undefined || value === values[row]));

  /** Choosing Blue, which is not made in the chosen size, undoes the size. @type {(row: number, value: string) => void} */
  function choose(row, value) {
    const before = chosen;
    chosen = names.map((_, each) => (each === row ? value : undefined));
    hasUndone = false;
    for (const [other, kept] of before.entries()) {
      if (other === row) continue;
      if (having(chosen.with(other, kept)).length) chosen[other] = kept;
      else hasUndone = true;
    }
    changed();
  }

  /** Each value is marked by what it would give together with the other rows' choices. @param {number} row */
  function choicesOf(row) {
    const possible = having(chosen.with(row, undefined));
    const made = new Set(possible.map(({ values }) => values[row]));
    const onOffer = new Set(possible.filter(({ product }) => !isSoldOut(product)).map(({ values }) => values[row]));
    return valuesByRow[row].map(
      (value) =>
        /** @type {Choice} */ ({
          label: value,
          checked: value === chosen[row],
          mark: onOffer.has(value) ? undefined : made.has(value) ? "soldOut" : "missing",
          choose: () => choose(row, value),
        }),
    );
  }

  /** @param {number} row */
  const nameOfRow = (row) => names[row] || t("sale.choose");
  const openRows = () => [...names.keys()].filter((row) => chosen[row] === undefined);
  const stillToChoose = () => t("choice.open", { names: openRows().map(nameOfRow).join(" / ") });

  return {
    /** The products that fit what has been chosen so far. There is at least one. */
    candidates: () => having(chosen).map(({ product }) => product),
    /** Undefined until every row has its choice. */
    product: () => (openRows().length ? undefined : having(chosen)[0].product),
    stillToChoose,
    focusOpenRow: () => document.getElementsByName(`option${openRows()[0]}`)[0]?.focus(),

    view() {
      if (!names.length) return nothing;
      const rows = names.map((_, row) => choicesOf(row));
      const legend = (/** @type {number} */ row) =>
        html`${nameOfRow(row)} <span class="muted" aria-hidden="true">${chosen[row]}</span>`;
      return html`${rows.map((choices, row) => choiceRow(legend(row), `option${row}`, choices))}
        ${marked(rows.flat(), "soldOut")} ${marked(rows.flat(), "missing")}
        ${hasUndone ? html`<p class="notice" role="alert">${t("choice.undone")} ${stillToChoose()}</p>` : nothing}`;
    },
  };
}

/**
 * Says in words what a mark means: "Sold out: M, L". A screen reader hears that at each button instead.
 * @type {(choices: Choice[], mark: "soldOut" | "missing") => unknown}
 */
function marked(choices, mark) {
  const labels = choices.filter((choice) => choice.mark === mark).map(({ label }) => label);
  if (!labels.length) return nothing;
  const values = labels.slice(0, MOST_NAMED).join(", ") + (labels.length > MOST_NAMED ? "…" : "");
  return html`<p class="muted small" aria-hidden="true">${t("choice.marked", { mark: t(`choice.${mark}`), values })}</p>`;
}
