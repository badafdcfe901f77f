// The one request that makes an order of a cart, and what to do when its answer is lost.
import { call, session } from "../../account/session.js";
import { now } from "../../core/clock.js";
import { isFinal, url } from "../../core/http.js";
import { t } from "../../core/language.js";
import { once } from "../../core/once.js";
import { poll, resource } from "../../core/resource.js";
import { html, nothing } from "../../core/screen.js";
import { keep, recall } from "../../core/storage.js";
import { cartCall } from "../cart/cart.js";
import { forgetCart } from "../cart/changes.js";
import { newestOrders } from "../orders/newest.js";

/** A request that was sent this long ago is no longer on its way. */
const SETTLED_AFTER_MS = 60_000;
const POLL_MS = 3000;

const storedAs = (/** @type {string} */ what) => `${what}.${session()?.id}`;

/** The address of this checkout, which outlasts a trip back to the cart. @returns {Address | undefined} */
export const chosenAddress = () => recall(storedAs("address"));

/** @param {Address} address */
export const chooseAddress = (address) => keep(storedAs("address"), address);

/** When a checkout was first sent, and when last. @typedef {{at: number, lastAt?: number, total: number}} Sent */

/** The checkout that has got no answer. @returns {Sent | undefined} */
export const unanswered = () => recall(storedAs("checkout"));

/** Until then, the lack of an order proves nothing. @param {Sent} sent */
const isSettled = ({ at, lastAt = at }) => now() - lastAt > SETTLED_AFTER_MS;

/**
 * Orders exactly what the quote shows, or nothing.
 * @param {Quote} quote
 * @param {Address} shippingAddress
 * @param {AbortSignal} signal
 * @returns {Promise<string>} the order's id
 */
export async function placeOrder({ version, total }, shippingAddress, signal) {
  const earlier = unanswered();
  keep(storedAs("checkout"), { at: earlier?.total === total ? earlier.at : now(), lastAt: now(), total });
  try {
    const body = { expectedTotal: total, shippingAddress };
    const { orderId } = await once(`check out ${version}`, (key) =>
      call("POST", "/cart/checkout", { key, ifMatch: version, body, signal }),
    );
    return placed(orderId);
  } catch (error) {
    // This try has failed for good, but an earlier one may have made the order.
    if (isFinal(error)) keep(storedAs("checkout"), earlier);
    throw error;
  }
}

/** @param {string} orderId */
function placed(orderId) {
  keep(storedAs("checkout"), undefined);
  keep(storedAs("address"), undefined);
  forgetCart();
  // Only for the count in the header.
  cartCall("GET", "/cart").catch(() => {});
  return orderId;
}

/**
 * The id of the order that an unanswered checkout has made, if it has. This only reads: sending the checkout again
 * could make the order now, when nobody has asked for it.
 * @param {AbortSignal} signal
 * @param {Sent} [sent]
 */
export async function findUnansweredOrder(signal, sent = unanswered()) {
  if (!sent) return undefined;
  const settled = isSettled(sent);
  const order = (await newestOrders(signal)).find(
    ({ saleId, total, createdAt }) => !saleId && total === sent.total && Date.parse(createdAt) >= sent.at,
  );
  if (order) return placed(order.id);
  if (settled) keep(storedAs("checkout"), undefined);
  return undefined;
}

/**
 * For the cart's page: a notice of what has become of a checkout that got no answer.
 * @param {AbortSignal} signal
 */
export function unansweredCheckout(signal) {
  // Held here, since another tab may find the order first and forget the checkout.
  const atFirst = unanswered();
  if (!atFirst) return () => nothing;
  let sent = atFirst;
  /** @type {string | undefined} */
  let orderId;
  const looked = resource(async () => {
    sent = unanswered() ?? sent;
    const settled = isSettled(sent);
    orderId ??= await findUnansweredOrder(signal, sent);
    return { settled };
  });
  poll(looked, signal, () => POLL_MS);
  return () => {
    if (orderId) {
      return html`<div class="notice good changes" role="status">
        <p>${t("checkout.wentThrough")}</p>
        <a class="button" href=${url`#/orders/${orderId}`}>${t("sale.yourOrder")}</a>
      </div>`;
    }
    if (!looked.value && !looked.error) return nothing;
    return html`<p class="notice warn" role="status">${t(looked.value?.settled ? "checkout.notPlaced" : "checkout.unsure")}</p>`;
  };
}
