// Coupons, and the promotions that the cart does not get yet.
import { money } from "../../core/format.js";
import { codeOf, Refusal, url } from "../../core/http.js";
import { t, textFor } from "../../core/language.js";
import { action } from "../../core/action.js";
import { html } from "../../core/screen.js";
import { field, submitted } from "../../ui/form.js";
import { icon } from "../../ui/icon.js";
import { complaint } from "../../ui/complaint.js";
import { cartCall } from "./cart.js";

const MOST_HINTS = 5;
/** @type {Set<string>} */
const cameWithACode = new Set();

/** @param {Missed} missed */
function hint({ name, reason, shortfall = 0 }) {
  if (reason === "BELOW_THRESHOLD") return t("missed.spend", { name, amount: money(shortfall) });
  if (reason === "TOO_FEW_UNITS") return t("missed.add", { name, count: shortfall });
  return t("missed.because", { name, why: textFor("missed", reason) ?? t("missed.NO_ITEMS_IN_SCOPE") });
}

/**
 * What is within reach, and why a coupon does not apply. A cart does not say which promotions are coupons, only that
 * those come first.
 * @param {Cart} cart
 */
export function hints(cart) {
  const surelyCoupons = cart.coupons.length - cart.promotions.length;
  return cart.notApplied
    .filter((missed, i) => missed.shortfall || i < surelyCoupons || cameWithACode.has(missed.id))
    .slice(0, MOST_HINTS)
    .map((missed) => html`<p class="notice hint" role="status">${icon("tag")}<span>${hint(missed)}</span></p>`);
}

/**
 * @param {Resource<Cart>} state
 * @param {(cart: Cart) => void} changed
 */
export function coupons(state, changed) {
  const entering = action();
  const enter = submitted(entering, async ({ code }, form) => {
    try {
      const listed = state.value?.notApplied.map(({ id }) => id);
      const cart = await cartCall("PUT", url`/cart/coupons/${code}`);
      cart.notApplied.filter(({ id }) => !listed?.includes(id)).forEach(({ id }) => cameWithACode.add(id));
      changed(cart);
      form.reset();
    } catch (error) {
      throw ["NOT_FOUND", "INVALID_REQUEST"].includes(codeOf(error))
        ? new Refusal(404, { code: "NO_SUCH_COUPON" })
        : error;
    }
  });
  const remove = (/** @type {string} */ code) =>
    entering.run(async () => changed(await cartCall("DELETE", url`/cart/coupons/${code}`)));

  return (/** @type {Cart} */ cart) => html`<form class="coupon" @submit=${enter}>
      ${field("code", t("cart.coupon"), { required: true, maxLength: 64 })}
      <button class="button" aria-disabled=${entering.busy}>${t("cart.apply")}</button>
    </form>
    ${complaint(entering.error)}
    <div class="chips" ?hidden=${!cart.coupons.length}>
      ${cart.coupons.map((code) => html`<button class="chip" @click=${() => remove(code)}><span class="unseen">${t("remove")}: </span>${code}${icon("cross")}</button>`)}
    </div>`;
}
