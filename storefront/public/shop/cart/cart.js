// Whose cart it is, a guest's or an account's, and the calls that answer with it.
import { call, freshToken, session } from "../../account/session.js";
import { codeOf, request } from "../../core/http.js";
import { forgetUnanswered, once } from "../../core/once.js";
import { redraw } from "../../core/screen.js";
import { keep, recall } from "../../core/storage.js";

const MOST_UNITS = 999;

/** The most units of a product that a cart takes. @param {{perBuyerLimit?: number}} product */
export const mostUnits = ({ perBuyerLimit = MOST_UNITS }) => Math.min(perBuyerLimit, MOST_UNITS);

/** @type {Promise<void> | undefined} */
let merging;
/** @type {Promise<void> | undefined} */
let becomingGuest;

const owner = () => session()?.id ?? recall("guest");

/** From the last cart that any tab saw, so that a page in a rush need not ask. @returns {number} */
export function unitsInCart() {
  const seen = recall("units");
  return seen && seen.owner === owner() ? seen.units : 0;
}

/** @param {Cart} cart */
export function countUnits(cart) {
  keep("units", { owner: owner(), units: cart.lines.reduce((sum, line) => sum + line.quantity, 0) });
  redraw();
  return cart;
}

/** None for a visitor who has not added anything yet. @returns {Promise<string | undefined>} */
export async function cartToken() {
  await merging;
  return session() ? freshToken() : recall("guest");
}

/**
 * @param {string} method
 * @param {string} path
 * @param {import("../../core/http.js").Options} [options]
 * @returns {Promise<Cart>}
 */
export async function cartCall(method, path, options) {
  await merging;
  if (session()) return countUnits(await call(method, path, options));
  for (let again = true; ; again = false) {
    if (!recall("guest")) await becomeGuest();
    try {
      return countUnits(await request(method, path, { ...options, token: recall("guest") }));
    } catch (error) {
      if (codeOf(error) !== "UNAUTHENTICATED" || !again) throw error;
      keep("guest", undefined);
    }
  }
}

function becomeGuest() {
  return (becomingGuest ??= request("POST", "/guest-tokens")
    .then(({ token }) => keep("guest", recall("guest") ?? token))
    .finally(() => (becomingGuest = undefined)));
}

/** Adds once, also if the answer is lost and the shopper taps again. @type {(sku: string, quantity: number) => Promise<Cart>} */
export const addUnits = (sku, quantity) =>
  once(`add ${quantity} ${sku}`, (key) => cartCall("POST", "/cart/items", { key, body: { sku, quantity } }));

/** The shopper has seen what is in the cart, so their next addition is a new wish. */
export const forgetAdditions = () => forgetUnanswered("add ");

/** No call reads or edits the cart before this merge is over. @param {Promise<void>} merged */
export function holdCartUntil(merged) {
  merging = merged;
}
