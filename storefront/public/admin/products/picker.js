// Finds products on the server while the admin types, and hands them to a form: one, or all sizes at once.
import { action } from "../../core/action.js";
import { money } from "../../core/format.js";
import { toQuery } from "../../core/http.js";
import { groupTitle, nameOf } from "../../core/names.js";
import { resource } from "../../core/resource.js";
import { html, nothing, redraw } from "../../core/screen.js";
import { complaint } from "../../ui/complaint.js";
import { picture } from "../../ui/picture.js";
import { admin } from "../api.js";
import { forAdmins } from "../role.js";
import { t } from "../texts.js";
import { hiddenBadge, sizeOf } from "./parts.js";
import { readVariants } from "./search.js";

const SHOWN = 8;
const TYPING_PAUSE_MS = 250;

/**
 * @param {AbortSignal} signal
 * @param {object} form
 * @param {(sku: string) => boolean} form.has
 * @param {(products: StockedProduct[]) => void} form.add gets only those that the form does not have. It may throw a Complaint.
 */
export function productPicker(signal, { has, add }) {
  const adding = action();
  /** @type {HTMLInputElement | undefined} */
  let input;
  /** The answer to the latest search, while the list is open. @type {Resource<Listed<StockedProduct>> | undefined} */
  let found;
  /** The groups whose sizes are listed. @type {Map<string, StockedProduct[]>} */
  const unfolded = new Map();
  let timer = 0;

  function search() {
    clearTimeout(timer);
    const query = toQuery({ q: input?.value.trim(), grouped: "true", limit: String(SHOWN) });
    found = resource(() => admin("GET", `/products?${query}`, { signal }));
    unfolded.clear();
    redraw();
  }

  /** @param {{target: HTMLInputElement}} event */
  function searchSoon({ target }) {
    input = target;
    clearTimeout(timer);
    timer = setTimeout(search, TYPING_PAUSE_MS);
  }

  /** Enter searches, and must not save the form. @param {KeyboardEvent} event */
  function searchOnEnter(event) {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    search();
  }

  function close() {
    clearTimeout(timer);
    if (input) input.value = "";
    found = undefined;
    redraw();
  }

  /** @param {StockedProduct[]} products */
  const addNew = (products) => add(products.filter(({ sku }) => !has(sku)));

  /** @type {(label: string, subject: string, intent: string, work: () => Promise<unknown>) => unknown} */
  const button = (label, subject, intent, work) =>
    html`<button type="button" class="button" aria-label="${label}: ${subject}" aria-disabled=${adding.busyWith(intent)}
      @click=${() => adding.run(work, intent)}>${label}</button>`;

  /** @type {(product: StockedProduct, name: string, then?: () => void) => unknown} */
  function single(product, name, then) {
    const { sku, price, stock } = product;
    const addIt = async () => {
      addNew([product]);
      then?.();
    };
    return html`<div>
        <p>${name} ${hiddenBadge(product)}</p>
        <p class="muted small">${sku} · ${money(price)} · ${t("picker.available", { count: stock.available })}</p>
      </div>
      ${has(sku) ? html`<span class="badge good">${t("picker.added")}</span>` : button(t("picker.add"), name, sku, addIt)}`;
  }

  /** @type {(product: StockedProduct, group: string) => unknown} */
  function withSizes(product, group) {
    const { imageUrl, price, variants } = product;
    const title = groupTitle(product);
    const { lowestPrice = price, highestPrice = price } = variants ?? {};
    const addAll = async () => {
      addNew(await readVariants(group, signal));
      close();
    };
    const unfold = async () => unfolded.delete(group) || unfolded.set(group, await readVariants(group, signal));
    return html`<div class="item">
        ${picture(imageUrl)}
        <div><p>${title}</p><p class="muted small">${[...new Set([lowestPrice, highestPrice])].map((each) => money(each)).join(" – ")}</p></div>
        <span class="row">${button(t("picker.addAll"), title, `all ${group}`, addAll)}${button(t("picker.choose"), title, `list ${group}`, unfold)}</span>
      </div>
      <ul>${unfolded.get(group)?.map((size) => html`<li class="item">${single(size, sizeOf(size))}</li>`)}</ul>`;
  }

  /** @param {StockedProduct} product */
  const result = (product) =>
    html`<li>${product.group ? withSizes(product, product.group) : html`<div class="item">${picture(product.imageUrl)}${single(product, nameOf(product), close)}</div>`}</li>`;

  /** @param {Resource<Listed<StockedProduct>>} answer */
  function results({ value, error }) {
    if (error) return complaint(error);
    if (!value) return html`<p class="row muted" role="status"><span class="spinner"></span>${t("loading")}</p>`;
    const note = value.items.length ? value.nextCursor && t("picker.more") : t("catalogue.noMatch");
    return html`<ul class="found">${value.items.map(result)}</ul>
      ${complaint(adding.error)}
      <div class="heading">
        <p class="muted small" role="status">${note}</p>
        <button type="button" class="button quiet" @click=${close}>${t("picker.close")}</button>
      </div>`;
  }

  /** @param {string} [path] what a complaint calls the field */
  return (path) =>
    forAdmins(html`<div class="picker">
      <label class="field">
        <span>${t("picker.find")}</span>
        <input type="search" data-path=${path ?? nothing} maxlength="255" autocomplete="off" placeholder=${t("catalogue.searchHint")}
          @input=${searchSoon} @keydown=${searchOnEnter} @click=${() => found ?? search()} />
      </label>
      ${found ? results(found) : nothing}
    </div>`);
}
