import { action } from "../../core/action.js";
import { money } from "../../core/format.js";
import { url } from "../../core/http.js";
import { sentence, t } from "../../core/language.js";
import { html } from "../../core/screen.js";
import { complaint } from "../../ui/complaint.js";
import { picture } from "../../ui/picture.js";
import { toast } from "../../ui/toast.js";
import { addUnits } from "../cart/cart.js";
import { observe } from "../cart/changes.js";

/**
 * @param {Product} product
 * @param {number} quantity
 * @param {AbortSignal} signal of the page, which shows a failure for as long as it is open
 */
export async function addToCart({ sku, title }, quantity, signal) {
  try {
    observe(await addUnits(sku, quantity), [sku]);
    toast(t("products.added", { title }));
  } catch (error) {
    if (signal.aborted) toast(`${t("products.notAdded", { title })} ${sentence(error, title)}`);
    throw error;
  }
}

/**
 * The tiles of one page.
 * @param {AbortSignal} signal
 */
export function productCards(signal) {
  const adding = action();
  return (/** @type {Product} */ product) => {
    const { sku, title, inStock } = product;
    const add = () => adding.run(() => addToCart(product, 1, signal), sku);
    return html`<li class="card tile ${inStock ? "" : "gone"}">
      ${picture(product.imageUrl)}
      <div class="body">
        <h3><a href=${url`#/products/${sku}`}>${title}</a></h3>
        <p class="plain-price">${money(product.price)}</p>
        <button class="button" ?disabled=${!inStock} aria-disabled=${adding.busyWith(sku)} @click=${add}>
          ${t(inStock ? "products.add" : "availability.OUT_OF_STOCK")}<span class="unseen">: ${title}</span>
        </button>
        ${complaint(adding.errorOf(sku), title)}
      </div>
    </li>`;
  };
}
