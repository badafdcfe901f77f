// The quote on the screen, together with the address that it is for.
import { call } from "../../account/session.js";
import { sameAddress } from "../../ui/address.js";
import { countUnits } from "../cart/cart.js";
import { observe, tell } from "../cart/changes.js";

/** @typedef {{quote: Quote, address?: Address}} Review */

/** @type {(address: Address | undefined, signal: AbortSignal) => Promise<Review>} */
export async function reviewFor(address, signal) {
  const body = { shippingAddress: address };
  return { quote: await call("POST", "/cart/quote", { body, insist: true, signal }), address };
}

/** @param {Quote} quote */
const feeOf = ({ charges = [] }) => charges.reduce((sum, charge) => sum + charge.amount, 0);

/**
 * Names what differs from the review that the shopper has been looking at.
 * @param {Review | undefined} before
 * @param {Review} after
 * @param {string[]} [edited] the SKUs of the lines that the shopper has just edited
 */
export function compare(before, after, edited) {
  observe(countUnits(after.quote), edited);
  if (!before || edited || !sameAddress(before.address, after.address)) return;
  const [from, to] = [feeOf(before.quote), feeOf(after.quote)];
  if (from !== to) tell({ text: "change.shipping", amounts: { from, to } });
}
