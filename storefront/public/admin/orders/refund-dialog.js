// Asks for a refund. The amount on the button is sent along, so what the admin saw is what goes back.
import { money } from "../../core/format.js";
import { codeOf, Complaint, url } from "../../core/http.js";
import { html, nothing } from "../../core/screen.js";
import { titleOf } from "../../shop/products/look-up.js";
import { admin, postOnce } from "../api.js";
import { changeButton } from "../ui/changes.js";
import { ask } from "../ui/dialog.js";
import { checkbox, countField, moneyField, select, toMoney } from "../ui/inputs.js";
import { counted, warning } from "../ui/layout.js";
import { requireAsSeen } from "./as-seen.js";
import { isStillOwed, moneyLeft, refundedBeyondItems, shareOf, sum, unitsLeft } from "./refundable.js";

const WAYS = { all: "Everything that is left", items: "Some items", amount: "An amount" };
const BECOMES_DUE = "The refund becomes due, and your payment backend moves the money.";

/** @typedef {{amount: number, lines?: RefundLine[], restock: boolean}} Wish */

/**
 * @param {Order} order as the admin saw it when the dialog opened
 * @param {() => Promise<unknown>} changed
 * @returns {(wish: Wish) => Promise<void>}
 */
function refunder(order, changed) {
  let sent = false;
  return async ({ amount, lines, restock }) => {
    await requireAsSeen(order, changed, { refund: sent });
    sent = true;
    const body = { amount: amount || undefined, lines, restock };
    try {
      await postOnce(url`/orders/${order.id}/refunds`, body, { occasion: order.refunds?.length ?? 0 });
    } catch (error) {
      // Someone else's refund has come between the look and the request.
      if (codeOf(error) === "REFUND_TOO_LARGE") await requireAsSeen(order, changed, {});
      throw error;
    }
    await changed();
  };
}

/** @type {(order: Order, changed: () => Promise<unknown>) => void} */
function askForRefund(order, changed) {
  const amountOf = (/** @type {number} */ minorUnits) => money(minorUnits, order.currency);
  const left = moneyLeft(order);
  const fee = sum(order.charges, ({ amount }) => amount);
  const offered = order.lines.filter((line) => unitsLeft(order, line) > 0 && (left > 0 || line.total === 0));
  const firstWay = left > 0 ? "all" : "items";
  const refund = refunder(order, changed);

  /** @type {(values: Record<string, string>) => Wish} */
  function wishOf({ way = firstWay, ...values }) {
    if (way === "all") return { amount: left, restock: "restock" in values };
    if (way === "amount") return { amount: toMoney(values.amount) ?? 0, restock: false };
    const picked = offered
      .map((line, i) => ({ line, quantity: Number(values[`units${i}`]) }))
      .filter(({ line, quantity }) => Number.isInteger(quantity) && quantity > 0 && quantity <= unitsLeft(order, line));
    const goods = sum(picked, ({ line, quantity }) => shareOf(order, line, quantity));
    return {
      amount: Math.min(goods + ("shipping" in values ? fee : 0), left),
      lines: picked.length ? picked.map(({ line, quantity }) => ({ sku: line.sku, quantity })) : undefined,
      // Without lines, a restock would put back every unit of the order.
      restock: picked.length > 0 && "restock" in values,
    };
  }

  /** @type {(line: OrderLine, i: number) => unknown} */
  function unitsField(line, i) {
    const max = unitsLeft(order, line);
    const hint = `${counted(max, "unit")}, bought for ${amountOf(shareOf(order, line, max))}`;
    return html`<div class="units">${countField(`units${i}`, titleOf(order, line.sku), undefined, { min: 0, max, placeholder: "0", hint })}</div>`;
  }

  const beyond = refundedBeyondItems(order);
  const ways = {
    all: () => html`${checkbox("restock", "Put the units back in stock, except those refunded earlier")}`,
    items:
      () => html`${offered.map(unitsField)} ${fee && left ? checkbox("shipping", `Refund the shipping too (${amountOf(fee)})`) : nothing}
      ${beyond > 0 ? warning(`Earlier refunds have given back ${amountOf(beyond)} for shipping or as a plain amount.`) : nothing}
      ${checkbox("restock", "Put these units back in stock")}`,
    amount: () => moneyField("amount", "Amount", undefined, { required: true, hint: "No units go back in stock." }),
  };

  ask(
    {
      title: "Refund this order",
      text: `${amountOf(left)} of ${amountOf(order.total)} is left to refund. ${BECOMES_DUE}`,
      confirm: (values) => `Refund ${amountOf(wishOf(values).amount)}`,
      fields: ({ way = firstWay }) =>
        html`${left > 0 ? select("way", "What to refund", WAYS, firstWay) : nothing} ${ways[/** @type {keyof typeof WAYS} */ (way)]()}`,
    },
    async (values) => {
      const wish = wishOf(values);
      if (wish.amount > left) throw new Complaint(`At most ${amountOf(left)} is left to refund.`, "amount");
      if (wish.amount > 0 || wish.restock) return refund(wish);
      if (values.way === "amount") throw new Complaint(`This must be at least ${amountOf(1)}.`, "amount");
      if (wish.lines) throw new Complaint("These units were free, so there is only their stock to put back.");
      throw new Complaint("Say how many units to refund.", "units0");
    },
  );
}

/** @type {(order: Order, changed: () => Promise<unknown>) => void} */
function askToUndo(order, changed) {
  const refund = refunder(order, changed);
  ask(
    {
      title: "Undo this free order?",
      text: "No money moves. Its units go back on sale, and the buyer sees it as cancelled.",
      confirm: "Undo order",
    },
    () => refund({ amount: 0, restock: true }),
  );
}

/** @type {(order: Order, changed: () => Promise<unknown>) => unknown} */
export function refundButton(order, changed) {
  const style = "danger";
  const paid = order.status === "PAID";
  if (!order.total) return paid ? changeButton("Undo order", () => askToUndo(order, changed), { style }) : nothing;
  const giftOut = order.lines.some((line) => !line.total && !line.restocked && unitsLeft(order, line) > 0);
  const possible = paid ? moneyLeft(order) > 0 || giftOut : order.status === "REFUNDED" && giftOut;
  return possible ? changeButton("Refund", () => askForRefund(order, changed), { style }) : nothing;
}

/**
 * For a refund that has failed or bounced, unless a later one has taken its place.
 * @type {(order: Order, failed: Refund, changed: () => Promise<unknown>) => unknown}
 */
export function askAgainButton(order, failed, changed) {
  if (!isStillOwed(order, failed)) return nothing;
  const { id, amount, lines, restock = false } = failed;
  const requested = failed.reason === "REQUESTED";
  const open = () => {
    const refund = refunder(order, changed);
    ask(
      {
        title: "Ask for this refund again?",
        text: `The buyer has not got this money. ${BECOMES_DUE}`,
        confirm: `Refund ${money(amount, failed.currency)}`,
      },
      () => (requested ? refund({ amount, lines, restock }) : admin("POST", url`/refunds/${id}/retry`).then(changed)),
    );
  };
  return changeButton("Ask again", open);
}
