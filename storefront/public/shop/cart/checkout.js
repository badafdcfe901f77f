import { call, session } from "../../account/session.js";
import { go, signInPath } from "../../core/app.js";
import { now } from "../../core/clock.js";
import { money } from "../../core/format.js";
import { codeOf, isFinal, newKey, url } from "../../core/http.js";
import { t } from "../../core/language.js";
import { action } from "../../core/action.js";
import { html, nothing } from "../../core/screen.js";
import { keep, recall } from "../../core/storage.js";
import { sleep } from "../../core/wait.js";
import { complaint } from "../../ui/complaint.js";
import { cartCall } from "./cart.js";

const RESUMED_FOR_MS = 600_000;
const REPRICED = ["PRICE_CHANGED", "PROMOTION_EXHAUSTED"];
/** A checkout sees a change at once, a cart within 2 s. */
const CATCH_UP_PAUSES_MS = [0, 500, 1000, 1000];

/**
 * @param {Resource<Cart>} cart
 * @param {AbortSignal} signal
 */
export function checkout(cart, signal) {
  const checkingOut = action();
  const storedAs = `checkout.${session()?.id}`;
  /** What the buyer saw when the price was refused. @type {Cart | undefined} */
  let before;

  /** One that got no answer, which is repeated as it was. */
  const unfinished = () => (now() - recall(storedAs)?.at < RESUMED_FOR_MS ? recall(storedAs) : undefined);

  async function order() {
    const seen = cart.value;
    const intent = unfinished() ?? { key: newKey(), expectedTotal: seen?.total, at: now() };
    keep(storedAs, intent);
    before = undefined;
    try {
      const { orderId } = await call("POST", "/cart/checkout", {
        key: intent.key,
        body: { expectedTotal: intent.expectedTotal },
        tries: 6,
        signal,
      });
      keep(storedAs, undefined);
      go(url`/orders/${orderId}`);
      // Only for the count in the header.
      cartCall("GET", "/cart").catch(() => {});
    } catch (error) {
      if (!isFinal(error)) throw error;
      keep(storedAs, undefined);
      before = REPRICED.includes(codeOf(error)) ? seen : undefined;
      for (const ms of CATCH_UP_PAUSES_MS) {
        await sleep(ms, signal);
        await cart.reload();
        if (cart.value?.total !== before?.total) break;
      }
      throw error;
    }
  }

  if (session() && unfinished()) checkingOut.run(order);

  return (/** @type {Cart} */ current) => {
    if (!session()) return html`<a class="button primary large" href="#${signInPath()}">${t("cart.signIn")}</a>`;
    const changed =
      before && checkingOut.error && before.total !== current.total ? priceChange(before, current) : undefined;
    return html`${changed ?? complaint(checkingOut.error)}
      <button class="button primary large" ?disabled=${checkingOut.busy || !current.lines.some((line) => line.selected)} @click=${() => checkingOut.run(order)}>
        ${checkingOut.busy ? html`<span class="spinner"></span>` : nothing}${t("cart.checkOut")}
      </button>`;
  };
}

/** @type {(before: Cart, after: Cart) => unknown} */
function priceChange(before, after) {
  const reasons = [];
  for (const { sku, title, unitPrice } of after.lines) {
    const old = before.lines.find((line) => line.sku === sku)?.unitPrice ?? unitPrice;
    if (old !== unitPrice) reasons.push(t("change.price", { title, from: money(old), to: money(unitPrice) }));
  }
  const onlyIn = (/** @type {Cart} */ one, /** @type {Cart} */ other) =>
    one.promotions.filter(({ id }) => !other.promotions.some((each) => each.id === id));
  reasons.push(...onlyIn(before, after).map(({ name }) => t("change.gone", { name })));
  reasons.push(...onlyIn(after, before).map(({ name }) => t("change.new", { name })));
  return html`<div class="notice warn" role="alert">
    <p>${t("change.total", { from: money(before.total), to: money(after.total) })}</p>
    <ul class="bullets">${reasons.map((reason) => html`<li>${reason}</li>`)}</ul>
  </div>`;
}
