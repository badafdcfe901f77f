// A checkout takes its lines out of the cart. If the order comes to nothing, the buyer can have them back.
import { action } from "../../core/action.js";
import { go } from "../../core/app.js";
import { isFinal, Refusal } from "../../core/http.js";
import { t } from "../../core/language.js";
import { html } from "../../core/screen.js";
import { complaint } from "../../ui/complaint.js";
import { addUnits, cartCall, forgetAdditions } from "../cart/cart.js";
import { lineOf, observe, tell } from "../cart/changes.js";
import { titleOf } from "../products/look-up.js";

/** @param {AbortSignal} signal */
export function refillBox(signal) {
  const refilling = action();

  /** Adds only what the cart lacks, so a second refill adds nothing. @param {Order} order */
  async function refill(order) {
    const cart = await cartCall("GET", "/cart", { signal });
    forgetAdditions();
    observe(cart);
    for (const { sku, quantity: wanted } of order.lines) {
      signal.throwIfAborted();
      const quantity = await topUp(sku, lineOf(cart, sku)?.quantity ?? 0, wanted);
      const values = { title: titleOf(order, sku), wanted, quantity };
      if (quantity < wanted) tell({ text: quantity ? "change.capped" : "change.notBack", values });
    }
    if (!signal.aborted) go("/cart");
  }

  return (/** @type {Order} */ order) => html`${complaint(refilling.error)}
    <button class="button primary large" aria-disabled=${refilling.busy} @click=${() => refilling.run(() => refill(order))}>${t("order.refill")}</button>`;
}

/**
 * Raises a line to `wanted` units, or as near as the shop allows.
 * @type {(sku: string, has: number, wanted: number) => Promise<number>} resolves with the units that it has now
 */
async function topUp(sku, has, wanted) {
  if (has >= wanted) return has;
  try {
    observe(await addUnits(sku, wanted - has), [sku]);
    return wanted;
  } catch (error) {
    if (!(error instanceof Refusal && isFinal(error))) throw error;
    const { available = 0 } = error.problem;
    return available < wanted ? topUp(sku, has, available) : has;
  }
}
