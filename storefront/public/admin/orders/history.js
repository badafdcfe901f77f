// The API keeps no diary of an order. This one is put together from the times of the order, its payments and its refunds.
import { dateTime, money } from "../../core/format.js";
import { html } from "../../core/screen.js";

/** @typedef {[at: string | undefined | false, what: string]} Step a step without a time has not happened */

/** @type {Record<string, string>} */
const ENDINGS = { CANCELLED: "Cancelled", REJECTED: "Not confirmed" };

/** @type {(payment: Payment) => Step[]} */
function stepsOfPayment({ status, amount, currency, createdAt, updatedAt }) {
  const payment = `Payment of ${money(amount, currency)}`;
  return [
    [createdAt !== updatedAt || status === "STARTED" ? createdAt : false, `${payment} started`],
    [status === "FAILED" && updatedAt, `${payment} failed`],
    [status === "SUCCEEDED" && updatedAt, `${payment} received`],
  ];
}

/** @type {(refund: Refund) => Step[]} */
function stepsOfRefund({ status, amount, currency, bounced, createdAt, updatedAt }) {
  if (!amount) return [[createdAt, "Units put back in stock, with no money to return"]];
  const refund = `Refund of ${money(amount, currency)}`;
  return [
    [createdAt, `${refund} became due`],
    [status === "DONE" && updatedAt, `${refund} paid back`],
    [status === "FAILED" && updatedAt, `${refund} ${bounced ? "bounced, after it was reported as paid" : "failed"}`],
  ];
}

/** @type {(order: Order, payments: Payment[], refunds: Refund[]) => unknown} */
export function history(order, payments, refunds) {
  const { status, shipment } = order;
  /** @type {Step[]} */
  const steps = [
    [order.createdAt, "Placed"],
    ...payments.flatMap(stepsOfPayment),
    [!order.total && order.paidAt, "Confirmed, with nothing to pay"],
    [status === "EXPIRED" && order.payBy, "Expired unpaid"],
    [status in ENDINGS && order.updatedAt, ENDINGS[status]],
    [shipment?.shippedAt, `Shipped with ${shipment?.carrier}`],
    ...refunds.flatMap(stepsOfRefund),
  ];
  const happened = steps.flatMap(([at, what]) => (at ? [{ ms: Date.parse(at), what }] : []));
  return html`<ol class="history">
    ${happened.sort((a, b) => a.ms - b.ms).map(({ ms, what }) => html`<li><span>${what}</span><span class="muted small">${dateTime(ms)}</span></li>`)}
  </ol>`;
}
