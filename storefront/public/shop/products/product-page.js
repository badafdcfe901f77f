import { money } from "../../core/format.js";
import { request, url } from "../../core/http.js";
import { t } from "../../core/language.js";
import { action } from "../../core/action.js";
import { resource } from "../../core/resource.js";
import { html, nothing, redraw } from "../../core/screen.js";
import { picture } from "../../ui/picture.js";
import { complaint } from "../../ui/complaint.js";
import { loaded } from "../../ui/states.js";
import { stepper } from "../../ui/stepper.js";
import { mostUnits } from "../cart/cart.js";
import { addToCart } from "./parts.js";

/** @param {Visit} visit */
export function open({ id, signal }) {
  /** @type {Resource<Product>} */
  const product = resource(() => request("GET", url`/products/${id}`, { signal }));
  const adding = action();
  let quantity = 1;

  /** @param {Product} product */
  function offer(product) {
    if (product.saleOnly)
      return html`<p class="notice">${t("products.saleOnly")}</p><a class="button large" href="#/">${t("sales.all")}</a>`;
    if (!product.inStock)
      return html`<button class="button primary large" disabled>${t("availability.OUT_OF_STOCK")}</button>`;
    const setQuantity = (/** @type {number} */ wanted) => {
      quantity = wanted;
      redraw();
    };
    const add = (/** @type {number} */ units) => () => adding.run(() => addToCart(product, units, signal), `${units}`);
    return html`<p class="row">
        <span class="badge good">${t("availability.IN_STOCK")}</span>
        ${product.perBuyerLimit ? html`<span class="muted small">${t("sale.limit", { count: product.perBuyerLimit })}</span>` : nothing}
      </p>
      ${stepper(t("quantity"), quantity, mostUnits(product), setQuantity)}
      <div class="buy">
        ${complaint(adding.error, product.title)}
        <button class="button primary large" aria-disabled=${adding.busy} @click=${add(quantity)}>${t("products.add")}</button>
      </div>`;
  }

  return {
    title: () => product.value?.title ?? t("nav.products"),
    view: () =>
      loaded(
        product,
        (product) => html`<article class="detail">
        ${picture(product.imageUrl)}
        <div class="stack">
          <a class="muted small" href="#/products">${t("products.all")}</a>
          <h1>${product.title}</h1>
          <p class="amount">${money(product.price)}</p>
          <p class="description">${product.description}</p>
          ${offer(product)}
        </div>
      </article>`,
      ),
  };
}
