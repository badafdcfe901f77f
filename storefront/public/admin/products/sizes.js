// The other products of a product's group: the way to each of them, and a dialog that adds one.
import { Complaint, url } from "../../core/http.js";
import { html, nothing } from "../../core/screen.js";
import { field } from "../../ui/form.js";
import { toast } from "../../ui/toast.js";
import { t } from "../texts.js";
import { changeButton, changeLink } from "../ui/changes.js";
import { ask } from "../ui/dialog.js";
import { moneyField, toMoney } from "../ui/inputs.js";
import { panel } from "../ui/layout.js";
import { draftOf } from "./draft.js";
import { productMaker, toSkuPart } from "./maker.js";
import { hiddenBadge, sizeOf } from "./parts.js";
import { unitsField } from "./stock.js";

/** A shopper could not tell two sizes with the same options apart. @type {(others: Product[], options: Options, field: string) => void} */
export function requireOwnOptions(others, options, field) {
  const text = (/** @type {Options} */ each) => JSON.stringify(Object.entries(each).sort());
  const twin = others.find((other) => other.options && text(other.options) === text(options));
  if (twin) throw new Complaint(t("sizes.twin", { sku: twin.sku }), field);
}

/**
 * @param {Product} product
 * @param {Resource<StockedProduct[]>} variants of its group, itself included
 * @param {AbortSignal} signal
 */
export function sizesPanel(product, variants, signal) {
  const { group, options } = product;
  if (!group) return nothing;
  const add = () => addSize(product, variants.value ?? [], signal).then(variants.reload);
  /** @param {StockedProduct} size */
  const link = (
    size,
  ) => html`<li><a href=${url`#/products/${size.sku}`} aria-current=${size.sku === product.sku ? "page" : nothing}>
    <b>${sizeOf(size)}</b> <span class="muted small">${t("picker.available", { count: size.stock.available })}</span> ${hiddenBadge(size)}
  </a></li>`;
  return panel(
    t("sizes.title"),
    html`<ul class="sizes">${variants.value?.map(link)}</ul>${variants.error ? html`<p class="notice warn">${t("stale")}</p>` : nothing}`,
    html`<div class="row">
      ${options && variants.value ? changeButton(t("sizes.add"), add) : nothing}
      ${changeLink(t("sizes.putOnSale"), url`/new-sale?group=${group}`)}
    </div>`,
  );
}

/** @type {(model: Product, variants: Product[], signal: AbortSignal) => Promise<unknown>} */
function addSize(model, variants, signal) {
  const maker = productMaker(signal);
  const names = Object.keys(model.options ?? {});
  const endingOf = (/** @type {string[]} */ choices) =>
    choices.map((choice) => `-${toSkuPart(choice) || variants.length + 1}`).join("");
  const ownEnding = endingOf(Object.values(model.options ?? {}));
  const stem = model.sku.toLowerCase().endsWith(ownEnding)
    ? model.sku.slice(0, -ownEnding.length)
    : toSkuPart(model.group ?? "") || model.sku;
  let proposed = "";

  /** The SKU follows the options until the admin types one. @param {{target: HTMLInputElement}} event */
  function propose({ target }) {
    const control = (/** @type {string} */ name) =>
      /** @type {HTMLInputElement} */ (target.form?.elements.namedItem(name));
    const choices = names.map((_, i) => control(`option${i}`).value.trim());
    if (control("sku").value !== proposed) return;
    proposed = control("sku").value = choices.every(Boolean) ? stem + endingOf(choices) : "";
  }

  /** @param {Record<string, string>} values */
  function fields(values) {
    const readOnly = maker.hasBegun();
    return html`<div class="stack" @input=${propose}>
        ${names.map((name, i) => field(`option${i}`, name, { required: true, maxLength: 128, readOnly }))}
      </div>
      ${field("sku", t("product.sku"), { required: true, maxLength: 64, readOnly })}
      ${moneyField("price", t("product.price"), model.price, { required: true })}
      ${unitsField("units", t("stock.units"), { readOnly: maker.isStocked(values.sku?.trim()) })}`;
  }

  return ask({ title: t("sizes.add"), text: t("sizes.addText"), confirm: t("picker.add"), fields }, async (values) => {
    const options = Object.fromEntries(names.map((name, i) => [name, values[`option${i}`]]));
    requireOwnOptions(variants, options, "option0");
    const draft = { ...draftOf(model), merchantSku: undefined, options, price: toMoney(values.price) };
    await maker.make([{ sku: values.sku, draft, units: Number(values.units ?? 0), field: "sku" }]);
    toast(t("sizes.added"));
  });
}
