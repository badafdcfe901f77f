import { action } from "../../core/action.js";
import { money } from "../../core/format.js";
import { url } from "../../core/http.js";
import { listing } from "../../core/listing.js";
import { nameOf } from "../../core/names.js";
import { html } from "../../core/screen.js";
import { complaint } from "../../ui/complaint.js";
import { field } from "../../ui/form.js";
import { picture } from "../../ui/picture.js";
import { empty } from "../../ui/states.js";
import { admin, downloadCsv } from "../api.js";
import { filterForm } from "../orders/filters.js";
import { shippingPrompt } from "../shipping/profiles.js";
import { t } from "../texts.js";
import { changeLink } from "../ui/changes.js";
import { select } from "../ui/inputs.js";
import { count, header, listTable } from "../ui/layout.js";
import { statusBadge } from "./parts.js";
import { readCategories } from "./search.js";
import { PLACES } from "./stock.js";

const SORTS = /** @type {const} */ (["oldest", "title", "-title", "price", "-price"]);

/** @param {Visit} visit */
export function open({ query, signal }) {
  const [q, category, active, sort] = ["q", "category", "active", "sort"].map((name) => query.get(name));
  const products = listing(
    (page) => admin("GET", `/products?${page}`, { signal }),
    { q, category, active, sort },
    "products",
  );
  const categories = readCategories(signal);
  const shipping = shippingPrompt(signal);
  const [searching, exporting] = [action(), action()];
  const exportAll = () => exporting.run(() => downloadCsv("/products"));

  function filters() {
    // The chosen category comes first, so that it keeps its place when the others arrive.
    const names = [...new Set([category || [], categories.value?.map(({ name }) => name) ?? []].flat())];
    const search = filterForm({
      path: "/products",
      doing: searching,
      read: (values) => values,
      reload: products.reload,
    });
    return search(
      [
        field("q", t("picker.find"), {
          type: "search",
          value: q ?? "",
          maxLength: 255,
          placeholder: t("catalogue.searchHint"),
          wide: true,
        }),
        html`<label class="field"><span>${t("product.category")}</span><select name="category">
        <option value="">${t("catalogue.all")}</option>
        ${names.map((name) => html`<option value=${name} ?selected=${name === category}>${name}</option>`)}
      </select></label>`,
        select(
          "active",
          t("status"),
          { "": t("catalogue.all"), true: t("product.shown"), false: t("product.hidden") },
          active,
        ),
        select(
          "sort",
          t("catalogue.sort"),
          {
            "": t("catalogue.sort.newest"),
            ...Object.fromEntries(SORTS.map((each) => [each, t(`catalogue.sort.${each}`)])),
          },
          sort,
        ),
      ],
      t("search"),
    );
  }

  const none = () =>
    q || category || active
      ? empty(
          "search",
          t("catalogue.noMatch"),
          t("catalogue.noMatchText"),
          html`<a class="button" href="#/products">${t("catalogue.showAll")}</a>`,
        )
      : empty("grid", t("catalogue.none"), t("catalogue.noneText"));

  const title = () => t("catalogue.title");
  return {
    title,
    view: () => html`${header(title(), [
      html`<button class="button" aria-disabled=${exporting.busy} @click=${exportAll}>${t("catalogue.export")}</button>`,
      changeLink(t("catalogue.import"), "/import"),
      changeLink(t("product.new"), "/new-product", "primary"),
    ])}
      ${complaint(exporting.error)} ${shipping()} ${filters()}
      ${listTable(products, none(), [
        [t("product.product"), name, "lead"],
        [t("status"), statusBadge],
        [t("product.price"), (product) => money(product.price), "number"],
        ...PLACES.map(stockColumn),
      ])}`,
  };
}

/** @type {(place: (typeof PLACES)[number]) => [string, (product: StockedProduct) => unknown, string]} */
const stockColumn = (place) => [t(`stock.${place}`), ({ stock }) => count(stock[place]), "number"];

/** @param {StockedProduct} product */
const name = (product) => html`<div class="item">
  ${picture(product.imageUrl)}
  <div>
    <a href=${url`#/products/${product.sku}`}>${nameOf(product)}</a>
    <p class="muted small">${[...new Set([product.sku, product.merchantSku ?? product.sku])].join(" · ")}</p>
  </div>
</div>`;
