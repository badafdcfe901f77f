// Names an item on a sale's page. The sale lacks the merchant's own SKU, so that is read from the product.
import { url } from "../../core/http.js";
import { nameOf } from "../../core/names.js";
import { html, redraw } from "../../core/screen.js";
import { admin } from "../api.js";
import { skusOf } from "../ui/skus.js";

/** @param {AbortSignal} signal */
export function itemCell(signal) {
  /** @type {Map<string, string | undefined>} */
  const merchantSkus = new Map();
  /** One request at a time, so that 200 items do not hold up the live figures. */
  let turn = Promise.resolve();

  /** The cell does without the merchant's SKU if this fails. @param {string} sku */
  async function lookUp(sku) {
    const product = await admin("GET", url`/products/${sku}`, { signal }).catch(() => undefined);
    merchantSkus.set(sku, product?.merchantSku);
    if (product?.merchantSku) redraw();
  }

  return (/** @type {{sku: string, title: string, options?: Options}} */ item) => {
    const { sku } = item;
    if (!merchantSkus.has(sku)) {
      merchantSkus.set(sku, undefined);
      turn = turn.then(() => lookUp(sku));
    }
    return html`<a href=${url`#/products/${sku}`}>${nameOf(item)}</a>
      <p class="muted small">${skusOf({ sku, merchantSku: merchantSkus.get(sku) })}</p>`;
  };
}
