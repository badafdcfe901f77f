// The part of a new product's form that turns "Size: 41, 42" and "Colour: Red, Blue" into a row for each combination.
import { Complaint } from "../../core/http.js";
import { html, nothing } from "../../core/screen.js";
import { field } from "../../ui/form.js";
import { t } from "../texts.js";
import { checkbox, moneyField } from "../ui/inputs.js";
import { panel, warning } from "../ui/layout.js";
import { toSkuPart } from "./maker.js";
import { sizeOf } from "./parts.js";
import { unitsField } from "./stock.js";

const MOST_SIZES = 100;
const LONGEST_VALUE = 128;

/** @typedef {{key: string, options: Options, sku: string, price?: string, units?: string, offered: boolean}} Size */

/**
 * @param {TypedForm} typed
 * @param {ReturnType<typeof import("./maker.js").productMaker>} maker
 * @param {() => string} stem what the sizes' SKUs start with
 */
export function newSizes(typed, maker, stem) {
  const { values } = typed;
  const nameOf = (/** @type {number} */ i) => values[`optionName${i}`] ?? t(i ? "sizes.colour" : "sizes.size");
  const choicesOf = (/** @type {number} */ i) =>
    [...new Set(values[`optionValues${i}`]?.split(/[,;，；、]/).map((each) => each.trim()))].filter(Boolean);
  const used = () => [0, 1].filter((i) => choicesOf(i).length);
  const count = () => used().reduce((product, i) => product * choicesOf(i).length, 1);

  /** A choice's part of the SKU is its position if its letters would not tell it from the others, as with 红色. @param {number} i */
  function choices(i) {
    const parts = choicesOf(i).map(toSkuPart);
    const telling = (/** @type {string} */ part) => part && parts.indexOf(part) === parts.lastIndexOf(part);
    return choicesOf(i).map((value, n) => ({
      option: [nameOf(i).trim(), value],
      part: telling(parts[n]) ? parts[n] : [parts[n], n + 1].filter(Boolean).join("-"),
    }));
  }

  /** @returns {Size[]} */
  function all() {
    if (!used().length || count() > MOST_SIZES) return [];
    const [first, second] = used().map(choices);
    const combinations = first.flatMap((one) => second?.map((other) => [one, other]) ?? [[one]]);
    return combinations.map((combination) => {
      const key = JSON.stringify(combination.map(({ option }) => option[1]));
      return {
        key,
        options: Object.fromEntries(combination.map(({ option }) => option)),
        sku: values[`sku${key}`] ?? (stem() && [stem(), ...combination.map(({ part }) => part)].join("-")),
        price: values[`price${key}`] ?? values.price,
        units: values[`units${key}`] ?? values.units,
        offered: values[`offered${key}`] !== "",
      };
    });
  }

  /** @param {number} i */
  const option = (i) => html`<div class="pair">
    ${field(`optionName${i}`, t(i ? "sizes.secondOption" : "sizes.option"), { value: nameOf(i), maxLength: 64, required: used().includes(i), readOnly: maker.hasBegun() })}
    ${field(`optionValues${i}`, t(i ? "sizes.secondChoices" : "sizes.choices"), { value: values[`optionValues${i}`], placeholder: t(i ? "sizes.coloursExample" : "sizes.sizesExample"), readOnly: maker.hasBegun() })}
  </div>`;

  /** @param {Size} size */
  function row({ key, options, sku, price, units, offered }) {
    const name = sizeOf({ title: sku, options });
    const begun = maker.isBegun(sku.trim());
    return html`<div class="size" role="group" aria-label=${name}>
      ${begun ? html`<b class="check">${name}</b>` : checkbox(`offered${key}`, name, offered)}
      ${
        offered
          ? html`${field(`sku${key}`, t("product.sku"), { value: sku, required: true, maxLength: 64, readOnly: begun })}
            ${moneyField(`price${key}`, t("product.price"), undefined, { value: price, required: true })}
            ${unitsField(`units${key}`, t("units"), { value: units, readOnly: maker.isStocked(sku.trim()) })}`
          : nothing
      }
    </div>`;
  }

  return {
    any: () => used().length > 0,

    /** The sizes to make. It throws a Complaint if they cannot be made. */
    offered() {
      const [last] = used().slice(-1);
      const long = used().find((i) => choicesOf(i).some(({ length }) => length > LONGEST_VALUE));
      const sizes = all().filter(({ offered }) => offered);
      if (count() > MOST_SIZES)
        throw new Complaint(t("sizes.tooMany", { count: count(), most: MOST_SIZES }), `optionValues${last}`);
      if (long !== undefined) throw new Complaint(t("sizes.tooLong", { most: LONGEST_VALUE }), `optionValues${long}`);
      if (used().length > 1 && nameOf(0).trim() === nameOf(1).trim())
        throw new Complaint(t("product.optionTwice"), "optionName1");
      if (!sizes.length) throw new Complaint(t("sizes.noneOffered"), `optionValues${last}`);
      return sizes;
    },

    view: () =>
      panel(
        t("sizes.new"),
        html`<p class="muted small">${t("sizes.newHint")}</p>
          ${option(0)} ${used().length ? option(1) : nothing}
          ${count() > MOST_SIZES ? warning(t("sizes.tooMany", { count: count(), most: MOST_SIZES })) : nothing}
          ${all().map(row)}`,
      ),
  };
}
