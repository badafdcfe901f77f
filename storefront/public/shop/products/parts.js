import { action } from "../../core/action.js";
import { money } from "../../core/format.js";
import { url } from "../../core/http.js";
import { sentence, t } from "../../core/language.js";
import { groupTitle, nameOf } from "../../core/names.js";
import { html } from "../../core/screen.js";
import { complaint } from "../../ui/complaint.js";
import { picture } from "../../ui/picture.js";
import { toast } from "../../ui/toast.js";
import { addUnits } from "../cart/cart.js";
import { observe } from "../cart/changes.js";
import { optionsLine } from "./choices.js";

/**
 * @param {Product} product
 * @param {number} quantity
 * @param {AbortSignal} signal of the page, which shows a failure for as long as it is open
 */
export async function addToCart(product, quantity, signal) {
  const { sku } = product;
  const title = nameOf(product);
  try {
    observe(await addUnits(sku, quantity), [sku]);
    toast(t("products.added", { title }));
  } catch (error) {
    if (signal.aborted) toast(`${t("products.notAdded", { title })} ${sentence(error, title)}`);
    throw error;
  }
}

/** @type {(lowest: number, highest: number) => string} */
export const priceFrom = (lowest, highest) =>
  lowest < highest ? t("sale.from", { price: money(lowest) }) : money(lowest);

/**
 * The tiles of one page. A group has one tile, which leads to its picker and adds nothing by itself.
 * @param {AbortSignal} signal
 */
export function productCards(signal) {
  const adding = action();
  return (/** @type {Product} */ product) => {
    const { sku, group = "", price, saleOnly } = product;
    const variants = product.variants && product.variants.count > 1 ? product.variants : undefined;
    const title = variants ? groupTitle(product) : nameOf(product);
    const link = variants ? url`#/groups/${group}` : url`#/products/${sku}`;
    const { inStock } = variants ?? product;
    const named = html`<span class="unseen">: ${title}</span>`;
    const add = () => adding.run(() => addToCart(product, 1, signal), sku);

    function next() {
      if (saleOnly) return html`<p class="muted small">${t("products.saleOnly")}</p>`;
      if (variants && inStock) return html`<a class="button" href=${link}>${t("products.choose")}${named}</a>`;
      return html`<button class="button" ?disabled=${!inStock} aria-disabled=${adding.busyWith(sku)} @click=${add}>
        ${t(inStock ? "products.add" : "availability.OUT_OF_STOCK")}${named}
      </button>`;
    }

    return html`<li class="card tile ${inStock || saleOnly ? "" : "gone"}">
      ${picture(product.imageUrl, 480)}
      <div class="body">
        <h3><a href=${link}>${variants ? title : product.title}</a></h3>
        ${variants ? html`<p class="muted small">${t("products.options", { count: variants.count })}</p>` : optionsLine(product)}
        <p class="plain-price">${priceFrom(variants?.lowestPrice ?? price, variants?.highestPrice ?? price)}</p>
        ${next()} ${complaint(adding.errorOf(sku), title)}
      </div>
    </li>`;
  };
}
