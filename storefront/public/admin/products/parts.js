// How the console's lists name and mark a product.
import { html, nothing } from "../../core/screen.js";
import { t } from "../texts.js";

/** What tells a product from the others of its group. @param {Pick<Product, "title" | "options">} product */
export const sizeOf = ({ title, options = {} }) => Object.values(options).join(" / ") || title;

/** @param {Pick<Product, "active">} product */
export const hiddenBadge = ({ active }) =>
  active === false ? html`<span class="badge">${t("product.hidden")}</span>` : nothing;

/** @param {Product} product */
export function statusBadge(product) {
  if (product.active === false) return hiddenBadge(product);
  return product.saleOnly
    ? html`<span class="badge info">${t("product.salesOnly")}</span>`
    : html`<span class="badge good">${t("product.inShop")}</span>`;
}
