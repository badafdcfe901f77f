import { request } from "../../core/http.js";
import { t } from "../../core/language.js";
import { listing } from "../../core/listing.js";
import { html, nothing, redraw } from "../../core/screen.js";
import { empty, loaded, moreButton } from "../../ui/states.js";
import { productCards } from "./parts.js";

/** @param {Visit} visit */
export function open({ signal }) {
  const products = listing((query) => request("GET", `/products?${query}`, { signal }));
  const productCard = productCards(signal);
  let chosen = "";

  /** @param {string} category */
  function chip(category) {
    const choose = () => {
      chosen = category;
      redraw();
    };
    return html`<button class="chip" aria-pressed=${category === chosen} @click=${choose}>${category || t("products.every")}</button>`;
  }

  /** @param {Listed<Product>} page */
  function shelf({ items, nextCursor }) {
    const offered = items.filter((product) => !product.saleOnly);
    if (!offered.length && !nextCursor) return empty("grid", t("products.none"), t("products.noneText"));
    const categories = [...new Set(offered.flatMap((product) => product.category ?? []))].sort();
    return html`${categories.length > 1 ? html`<div class="chips" role="group" aria-label=${t("products.category")}>${["", ...categories].map(chip)}</div>` : nothing}
      <h2 class="unseen">${chosen || t("products.every")}</h2>
      <ul class="tiles">${offered.filter((product) => !chosen || product.category === chosen).map(productCard)}</ul>`;
  }

  return {
    title: () => t("nav.products"),
    view: () => html`<h1>${t("nav.products")}</h1>${loaded(products, shelf)}${moreButton(products)}`,
  };
}
