// Searching and browsing. The server does both, and the URL holds the words, the category and the order.
import { request, toQuery } from "../../core/http.js";
import { t } from "../../core/language.js";
import { listing } from "../../core/listing.js";
import { replaceHere } from "../../core/place.js";
import { resource } from "../../core/resource.js";
import { html, nothing, redraw } from "../../core/screen.js";
import { empty, loaded, moreButton } from "../../ui/states.js";
import { productCards } from "./parts.js";
import { LONGEST_SEARCH, searchBox } from "./search-box.js";

const TYPING_PAUSE_MS = 300;
/** More categories than this are offered as a list that drops down. */
const MOST_CHIPS = 8;
const SORTS = /** @type {const} */ (["newest", "price", "-price", "title"]);

/** An empty text means any words, any category, or the newest first. @typedef {{q: string, category: string, sort: string}} Search */

/** @param {Visit} visit */
export function open({ query, signal }) {
  const firstWords = (query.get("q") ?? "").trim().slice(0, LONGEST_SEARCH);
  /** @type {Search} */
  let search = {
    q: firstWords,
    category: query.get("category") ?? "",
    sort: SORTS.find((each) => each === query.get("sort")) ?? "",
  };
  /** @type {Resource<{items: Category[]}>} */
  const categories = resource(() => request("GET", "/categories?grouped=true", { signal }), "categories");
  const productCard = productCards(signal);
  let asking = new AbortController();
  let results = ask();
  /** The last search's results, which stay on the screen until the next ones come. @type {Product[]} */
  let shown = [];
  let pause = 0;
  signal.addEventListener("abort", () => {
    clearTimeout(pause);
    asking.abort();
  });

  /** Each search has a list of its own, so a late answer to an old one goes nowhere. */
  function ask() {
    asking.abort();
    const { signal } = (asking = new AbortController());
    return listing(
      (page) => request("GET", `/products?${page}`, { signal }),
      { ...search, grouped: "true" },
      "products",
    );
  }

  /** @param {Partial<Search>} change */
  function refine(change) {
    const next = { ...search, ...change };
    if (`${toQuery(next)}` === `${toQuery(search)}` && !results.error) return;
    search = next;
    replaceHere(`/products?${toQuery(search)}`.replace(/\?$/, ""));
    results = ask();
    redraw();
  }

  /** @param {number} ms */
  const searchAfter = (ms) => (/** @type {string} */ q) => {
    clearTimeout(pause);
    pause = setTimeout(() => refine({ q }), ms);
  };

  /** @type {(field: "category" | "sort", label: string, choices: string[][]) => unknown} */
  const select = (field, label, choices) => html`<label class="field">
    <span class="unseen">${label}</span>
    <select @change=${(/** @type {Event} */ { target }) => refine({ [field]: /** @type {HTMLSelectElement} */ (target).value })}>
      ${choices.map(([value, text]) => html`<option value=${value} .selected=${value === search[field]}>${text}</option>`)}
    </select>
  </label>`;

  /** @param {string} category */
  const chip = (category) =>
    html`<button class="chip" aria-pressed=${category === search.category} @click=${() => refine({ category })}>${category || t("products.every")}</button>`;

  function categoryChoice() {
    // A link may name a category that the list lacks. It is offered too, so that the shopper sees it and can leave it.
    const names = [...new Set(["", ...(categories.value?.items ?? []).map(({ name }) => name), search.category])];
    if (names.length === 1) return nothing;
    return names.length - 1 > MOST_CHIPS
      ? select(
          "category",
          t("products.category"),
          names.map((name) => [name, name || t("products.everyCategory")]),
        )
      : html`<div class="chips" role="group" aria-label=${t("products.category")}>${names.map(chip)}</div>`;
  }

  function nothingFound() {
    const { q, category } = search;
    const all = html`<a class="button" href="#/products">${t("products.all")}</a>`;
    if (!q && !category) return empty("grid", t("products.none"), t("products.noneText"));
    if (!q) return empty("grid", t("search.noneIn", { category }), t("products.noneText"), all);
    const everywhere = html`<button class="button" @click=${() => refine({ category: "" })}>${t("search.everywhere")}</button>`;
    return category
      ? empty("search", t("search.none", { words: q }), t("search.onlyIn", { category }), everywhere)
      : empty("search", t("search.none", { words: q }), t("search.noneText"), all);
  }

  function view() {
    const { value, error } = results;
    // What only sales sell is not on the shelves, but a shopper who asks for it by name finds it.
    if (value) shown = value.items.filter((product) => search.q || !product.saleOnly);
    const isWaiting = !value && !error;
    const tiles = () =>
      shown.length || value?.nextCursor
        ? html`<h2 class="unseen">${search.category || t("products.every")}</h2>
            <ul class="tiles" aria-busy=${isWaiting}>${shown.map(productCard)}</ul>`
        : nothingFound();
    return html`<h1>${t("nav.products")}</h1>
      ${searchBox(firstWords, searchAfter(0), searchAfter(TYPING_PAUSE_MS))}
      <div class="refine">
        ${categoryChoice()}
        ${select(
          "sort",
          t("search.sort"),
          SORTS.map((sort, i) => [i ? sort : "", t(`sort.${sort}`)]),
        )}
      </div>
      <p class="unseen" role="status">${value ? t(value.nextCursor ? "search.first" : "search.found", { count: shown.length }) : nothing}</p>
      ${isWaiting && shown.length ? tiles() : loaded(results, tiles)} ${moreButton(results)}`;
  }

  return { title: () => search.q || search.category || t("nav.products"), view };
}
