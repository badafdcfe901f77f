import { money } from "../../core/format.js";
import { t } from "../../core/language.js";
import { action } from "../../core/action.js";
import { resource } from "../../core/resource.js";
import { html } from "../../core/screen.js";
import { complaint } from "../../ui/complaint.js";
import { empty, loaded } from "../../ui/states.js";
import { cartCall, cartToken } from "./cart.js";
import { checkout } from "./checkout.js";
import { followCart } from "./follow.js";
import { cartLine } from "./line.js";
import { coupons, hints } from "./savings.js";

/** @type {Cart} */
const NO_CART = { version: 0, lines: [], coupons: [], subtotal: 0, total: 0, promotions: [], notApplied: [] };

/** @param {Visit} visit */
export function open({ signal }) {
  const cart = resource(async () => ((await cartToken()) ? cartCall("GET", "/cart", { signal }) : NO_CART));
  // An edit's answer and the stream can overtake each other.
  const changed = (/** @type {Cart} */ next) => next.version >= (cart.value?.version ?? 0) && cart.set(next);
  followCart(changed, signal);
  const editing = action();
  const couponBox = coupons(cart, changed);
  const checkoutBox = checkout(cart, signal);

  /** @type {(method: string, path: string, body?: object) => void} */
  const edit = (method, path, body) => void editing.run(async () => changed(await cartCall(method, path, { body })));

  /** @param {Cart} cart */
  function view(cart) {
    if (!cart.lines.length) {
      return empty(
        "bag",
        t("cart.empty"),
        t("cart.emptyText"),
        html`<a class="button primary" href="#/products">${t("products.browse")}</a>`,
      );
    }
    return html`<div class="columns">
      <div class="stack">
        ${complaint(editing.error)}
        <ul class="card lines">${cart.lines.map((line) => cartLine(line, edit))}</ul>
        ${hints(cart)}
      </div>
      <section class="card panel stack">
        <h2>${t("summary")}</h2>
        ${couponBox(cart)}
        <dl class="sums" aria-live="polite">
          <div><dt>${t("subtotal")}</dt><dd>${money(cart.subtotal)}</dd></div>
          ${cart.promotions.map(({ name, amount }) => html`<div class="saved"><dt>${name}</dt><dd>−${money(amount)}</dd></div>`)}
          <div class="total"><dt>${t("total")}</dt><dd>${money(cart.total)}</dd></div>
        </dl>
        ${checkoutBox(cart)}
      </section>
    </div>`;
  }

  return { title: () => t("cart"), view: () => html`<h1>${t("cart")}</h1>${loaded(cart, view)}` };
}
