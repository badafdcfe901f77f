import { action } from "../../core/action.js";
import { go } from "../../core/app.js";
import { money } from "../../core/format.js";
import { Complaint, url } from "../../core/http.js";
import { html } from "../../core/screen.js";
import { complaint } from "../../ui/complaint.js";
import { field, submitted } from "../../ui/form.js";
import { picture } from "../../ui/picture.js";
import { empty } from "../../ui/states.js";
import { admin, adminList, unlessMissing } from "../api.js";
import { shippingPrompt } from "../shipping/profiles.js";
import { changeLink } from "../ui/changes.js";
import { count, header, listTable } from "../ui/layout.js";

/** @param {Visit} visit */
export function open({ signal }) {
  const products = adminList("/products", signal);
  const shipping = shippingPrompt(signal);
  const finding = action();
  const find = submitted(finding, async ({ sku }) => {
    const known = /^[\w.-]+$/.test(sku) && (await admin("GET", url`/products/${sku}`).catch(unlessMissing));
    if (!known) throw new Complaint("No product has this SKU.", "sku");
    go(url`/products/${sku}`);
  });
  return {
    title: () => "Products",
    view: () => html`${header("Products", [changeLink("Import a file", "/import"), changeLink("New product", "/new-product", "primary")])}
      ${shipping()}
      <form class="filters" @submit=${find}>${field("sku", "Go to SKU", { required: true, maxLength: 64 })}<button class="button" aria-disabled=${finding.busy}>Open</button></form>
      ${complaint(finding.error)}
      ${listTable(products, empty("grid", "No products yet", "Add one, or import a spreadsheet."), [
        ["Product", name, "lead"],
        ["Status", status],
        ["Price", (product) => money(product.price), "number"],
        ["Available", ({ stock }) => count(stock.available), "number"],
        ["In sales", ({ stock }) => count(stock.allocated), "number"],
        ["Held", ({ stock }) => count(stock.held), "number"],
        ["Sold", ({ stock }) => count(stock.sold), "number"],
      ])}`,
  };
}

/** @param {StockedProduct} product */
const name = ({ sku, title, imageUrl }) =>
  html`<div class="item">${picture(imageUrl)}<div><a href=${url`#/products/${sku}`}>${title}</a><p class="muted small">${sku}</p></div></div>`;

/** @param {StockedProduct} product */
function status({ active, saleOnly }) {
  if (active === false) return html`<span class="badge">Hidden</span>`;
  return saleOnly
    ? html`<span class="badge info">Sales only</span>`
    : html`<span class="badge good">In the shop</span>`;
}
