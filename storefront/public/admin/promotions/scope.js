// The part of a promotion's form that says which products it is for. What is picked is added to what is typed.
import { html, redraw } from "../../core/screen.js";
import { productPicker } from "../products/picker.js";
import { readCategories } from "../products/search.js";
import { forAdmins } from "../role.js";
import { t } from "../texts.js";
import { textArea } from "../ui/inputs.js";
import { panel } from "../ui/layout.js";

const toSkus = (text = "") => text.split(/[\s,，、]+/).filter(Boolean);

/** A category's name may have commas, so each has a line. */
const toCategories = (text = "") => text.split(/\s*\n\s*/).filter(Boolean);

/** @param {Record<string, string>} values */
export const toScope = ({ skus, categories }) => ({
  skus: skus && toSkus(skus),
  categories: categories && toCategories(categories),
});

/** @param {AbortSignal} signal */
export function scopeFields(signal) {
  /** @type {Record<string, string>} */
  let typed;
  const categories = readCategories(signal);
  const picker = productPicker(signal, {
    has: (sku) => toSkus(typed.skus).includes(sku),
    add: (products) => set("skus", [...new Set([...toSkus(typed.skus), ...products.map(({ sku }) => sku)])].join(", ")),
  });

  /** @type {(name: string, text: string) => void} */
  function set(name, text) {
    typed[name] = text;
    redraw();
  }

  /** @param {{target: HTMLTextAreaElement}} event */
  const follow = ({ target }) => set(target.name, target.value);

  function categoryChoice() {
    const chosen = toCategories(typed.categories);
    const others = (categories.value ?? []).map(({ name }) => name).filter((name) => !chosen.includes(name));
    /** @param {{target: HTMLSelectElement}} event */
    const add = ({ target }) => {
      set("categories", [...chosen, target.value].join("\n"));
      target.value = "";
    };
    return html`<label class="field" ?hidden=${!others.length}>
      <span>${t("scope.addCategory")}</span>
      <select @change=${add}><option value=""></option>${others.map((name) => html`<option value=${name}>${name}</option>`)}</select>
    </label>`;
  }

  /** @type {(terms: Partial<Promotion>, warning: unknown) => unknown} */
  return (terms, warning) => {
    typed ??= { skus: terms.skus?.join(", ") ?? "", categories: terms.categories?.join("\n") ?? "" };
    return panel(
      t("scope"),
      html`<p class="muted small">${t("scope.hint")}</p>
      <div @input=${follow}>${textArea("skus", t("scope.skus"), typed.skus, t("scope.skusHint"))}</div>
      ${warning} ${picker()}
      <div @input=${follow}>${textArea("categories", t("scope.categories"), typed.categories, t("scope.categoriesHint"))}</div>
      ${forAdmins(categoryChoice())}`,
    );
  };
}
