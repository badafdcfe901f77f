import { lapsedSession, session } from "../../account/session.js";
import { go, here, signInPath } from "../../core/app.js";
import { t } from "../../core/language.js";
import { resource } from "../../core/resource.js";
import { html, nothing } from "../../core/screen.js";
import { empty, loaded } from "../../ui/states.js";
import { toast } from "../../ui/toast.js";
import { unansweredCheckout } from "../checkout/place-order.js";
import { sums } from "../orders/receipt.js";
import { cartCall, cartToken, forgetAdditions } from "./cart.js";
import { changesNotice, dismissOnLeaving, observe } from "./changes.js";
import { cartEdits } from "./edits.js";
import { followCart } from "./follow.js";
import { cartLine } from "./line.js";
import { mergeNotice } from "./merge.js";
import { coupons, withinReach } from "./savings.js";
import { showShortage } from "./shortage.js";

/** @type {Cart} */
const NO_CART = { version: 0, lines: [], coupons: [], subtotal: 0, total: 0, promotions: [], notApplied: [] };

/** @param {Visit} visit */
export function open({ signal }) {
  const lastCheckout = unansweredCheckout(signal);
  /** @type {Resource<Cart>} */
  const cart = resource(async () => {
    if (!(await cartToken())) return NO_CART;
    const read = await cartCall("GET", "/cart", { signal });
    forgetAdditions();
    // The stream may have been quicker.
    if (cart.value && cart.value.version >= read.version) return cart.value;
    observe(read);
    return read;
  });
  const edits = cartEdits(cart, signal);
  const { editing } = edits;
  followCart(edits.heard, signal);
  // A change may arrive after the tap on "Check out", so the review shows the notice too.
  dismissOnLeaving(signal, () => Boolean(cart.value) && here() !== "/checkout");

  /** Waits for the edits before it. If one of them has failed, the shopper stays once and sees why. */
  const checkOut = () =>
    editing.run(async () => {
      if (signal.aborted) return;
      if (edits.takeFailures()) {
        toast(t("cart.checkFirst"));
        document.querySelector(".line [role=alert]")?.scrollIntoView({ block: "nearest" });
      } else if (!showShortage()) {
        go("/checkout");
      }
    }, "check out");

  const signIn = (/** @type {string} */ label) =>
    html`<a class="button primary large" href="#${signInPath()}">${label}</a>`;

  const nothingInIt = () =>
    lapsedSession()
      ? empty("person", t("cart.signedOut"), t("cart.signedOutText"), signIn(t("signIn")))
      : empty(
          "bag",
          t("cart.empty"),
          t("cart.emptyText"),
          html`<a class="button primary" href="#/products">${t("products.browse")}</a>`,
        );

  /** @param {Cart} cart */
  function summary(cart) {
    const lines = cart.lines.filter((line) => line.selected);
    const chosen = edits.lines(cart).some((line) => line.selected && !edits.isRemoved(line.sku));
    return html`<section class="card panel stack" aria-busy=${editing.busy}>
      <h2>${t("summary")}</h2>
      ${coupons(cart, edits)} ${sums({ ...cart, lines })}
      <p class="muted small">${t("cart.shippingLater")}</p>
      ${
        session()
          ? html`<button class="button primary large" ?disabled=${!chosen} aria-disabled=${editing.busyWith("check out")} @click=${checkOut}>${t("cart.checkOut")}</button>`
          : signIn(t("cart.signIn"))
      }
    </section>`;
  }

  /** @param {Cart} cart */
  function view(cart) {
    const lines = edits.lines(cart);
    return html`<div class="stack">
      ${lastCheckout()} ${mergeNotice(reload)} ${changesNotice()}
      ${
        lines.length
          ? html`<div class="columns">
              <div class="stack">
                <ul class="card lines">${lines.map((line) => cartLine(line, edits))}</ul>
                ${cart.lines.length ? withinReach(cart) : nothing}
              </div>
              ${cart.lines.length ? summary(cart) : nothingInIt()}
            </div>`
          : nothingInIt()
      }
    </div>`;
  }

  const reload = () => cart.reload();
  return { title: () => t("cart"), view: () => html`<h1>${t("cart")}</h1>${loaded(cart, view)}` };
}
