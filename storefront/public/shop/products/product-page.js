// One page for a product, or for all variants of a group.
import { action } from "../../core/action.js";
import { request, toQuery, url } from "../../core/http.js";
import { t } from "../../core/language.js";
import { nameOf, sharedTitle } from "../../core/names.js";
import { replaceHere } from "../../core/place.js";
import { resource } from "../../core/resource.js";
import { html, nothing, redraw } from "../../core/screen.js";
import { complaint } from "../../ui/complaint.js";
import { picture } from "../../ui/picture.js";
import { loaded, missing } from "../../ui/states.js";
import { stepper } from "../../ui/stepper.js";
import { mostUnits } from "../cart/cart.js";
import { addToCart, priceFrom } from "./parts.js";
import { isSoldOut, picker } from "./picker.js";

/** @typedef {import("./picker.js").Picker} Picker */

const MOST_VARIANTS = 5000;

/** Opens with the variant that has this SKU chosen. @param {Visit} visit */
export const open = ({ id: sku, signal }) =>
  productPage(signal, sku, async () => {
    /** @type {Product} */
    const product = await request("GET", url`/products/${sku}`, { signal });
    const group = product.group ? await readGroup(product.group, signal) : [];
    return group.some((each) => each.sku === sku) ? group : [...group, product];
  });

/** Opens with nothing chosen, as a group's card does. @param {Visit} visit */
export const openGroup = ({ id, signal }) => productPage(signal, undefined, () => readGroup(id, signal));

/** The oldest come first, which is the order of the merchant's file or form. @type {(group: string, signal: AbortSignal) => Promise<Product[]>} */
async function readGroup(group, signal) {
  const products = [];
  let cursor;
  do {
    /** @type {Listed<Product>} */
    const page = await request("GET", `/products?${toQuery({ group, sort: "oldest", limit: "1000", cursor })}`, {
      signal,
    });
    products.push(...page.items);
    cursor = page.nextCursor;
  } while (cursor && products.length < MOST_VARIANTS);
  return products;
}

/** @type {(signal: AbortSignal, sku: string | undefined, read: () => Promise<Product[]>) => Page} */
function productPage(signal, sku, read) {
  const offered = resource(async () => {
    const products = await read();
    return { products, choice: products.length ? picker(products, sku, changed) : undefined };
  });
  const adding = action();
  let quantity = 1;
  let addedName = "";
  let wasEarly = false;

  /** The URL names the chosen variant, so that a reload or a shared link shows it. */
  function changed() {
    const product = offered.value?.choice?.product();
    replaceHere(product ? url`/products/${product.sku}` : url`/groups/${offered.value?.products[0].group ?? ""}`);
    wasEarly = false;
    adding.error = undefined;
    redraw();
  }

  /** @param {Picker} choice */
  function offer(choice) {
    const product = choice.product();
    const candidates = choice.candidates();
    if (candidates.every((each) => each.saleOnly))
      return html`<p class="notice">${t("products.saleOnly")}</p><a class="button large" href="#/">${t("sales.all")}</a>`;
    if (candidates.every(isSoldOut))
      return html`<button class="button primary large" disabled>${t("availability.OUT_OF_STOCK")}</button>`;
    const most = mostUnits(product ?? {});
    const units = Math.min(quantity, most);
    const setQuantity = (/** @type {number} */ wanted) => {
      quantity = wanted;
      redraw();
    };
    const add = () => {
      if (!product) {
        wasEarly = true;
        choice.focusOpenRow();
        return redraw();
      }
      const work = () => {
        addedName = nameOf(product);
        return addToCart(product, units, signal);
      };
      adding.run(work, `${units} ${product.sku}`);
    };
    return html`<p class="row" ?hidden=${!product}>
        <span class="badge good">${t("availability.IN_STOCK")}</span>
        ${product?.perBuyerLimit ? html`<span class="muted small">${t("sale.limit", { count: product.perBuyerLimit })}</span>` : nothing}
      </p>
      ${stepper(t("quantity"), units, most, setQuantity)}
      <div class="buy">
        ${wasEarly ? html`<p class="notice warn" role="alert">${choice.stillToChoose()}</p>` : complaint(adding.error, addedName)}
        <button class="button primary large" aria-disabled=${adding.busy} @click=${add}>${t("products.add")}</button>
      </div>`;
  }

  /** @type {(products: Product[], choice: Picker) => unknown} */
  function view(products, choice) {
    const candidates = choice.candidates();
    const prices = candidates.map((each) => each.price);
    return html`<article class="detail">
      ${picture([...candidates, ...products].find((each) => each.imageUrl)?.imageUrl, 1200)}
      <div class="stack">
        <a class="muted small" href="#/products">${t("products.all")}</a>
        <h1>${title()}</h1>
        <p class="amount" aria-live="polite">${priceFrom(Math.min(...prices), Math.max(...prices))}</p>
        ${choice.view()} ${offer(choice)}
        <p class="description">${candidates[0].description}</p>
      </div>
    </article>`;
  }

  function title() {
    const { products = [], choice } = offered.value ?? {};
    if (!choice) return t("nav.products");
    return choice.product()?.title ?? (sharedTitle(products.map((each) => each.title)) || choice.candidates()[0].title);
  }

  return {
    title,
    view: () => loaded(offered, ({ products, choice }) => (choice ? view(products, choice) : missing())),
  };
}
