// What became of a buyer's tickets, in words that support can pass on.
import { url } from "../../core/http.js";
import { html, nothing } from "../../core/screen.js";
import { badge } from "../../ui/badge.js";
import { orderLink } from "../orders/ledger-page.js";
import { count, words } from "../ui/layout.js";

/** @type {Record<string, string>} */
const REASONS = {
  SOLD_OUT: "The units ran out before their turn.",
  PASSED_OVER: "When their turn came, fewer units were left than they had asked for.",
  NOT_DRAWN: "The sale was ended before its draw.",
  ENDED: "The sale ended before their turn.",
  LIMIT_REACHED: "They already had as many as one buyer may have.",
  HOUSEHOLD_LIMIT_REACHED: "Their household already had as many as it may have.",
  BLOCKED: "They were on the block list when their turn came.",
  NOT_ELIGIBLE: "Their account did not meet the sale's conditions.",
  ERASED: "Their personal data was erased before their turn.",
  UNREADABLE: "Their order could not be stored.",
};
/** @type {Record<string, string>} */
const WITHOUT_REASON = {
  ENTERED: "The draw is still to come.",
  WAITING: "They get a unit if enough come back unpaid.",
};
/** @type {Record<string, string>} */
const TONES = { WON: "good", ENTERED: "info", WAITING: "warn" };

/** @param {BuyerTicket} ticket */
function explanation({ outcome, reason, orderId, orderStatus }) {
  const why = reason ? (REASONS[reason] ?? words(reason)) : WITHOUT_REASON[outcome];
  return html`${why} ${orderId ? orderLink(orderId) : nothing} ${orderStatus ? badge(orderStatus) : nothing}`;
}

/** @type {[string, (ticket: BuyerTicket) => unknown, string?][]} */
export const TICKET_COLUMNS = [
  [
    "Asked for",
    ({ saleId, quantity = 1, title, sku }) =>
      html`<a href=${url`#/sales/${saleId}`}>${quantity} × ${title ?? sku ?? saleId}</a>`,
    "lead",
  ],
  ["Outcome", ({ outcome }) => html`<span class="badge ${TONES[outcome] ?? ""}">${words(outcome)}</span>`],
  ["Place in line", ({ rank }) => (rank ? count(rank) : "–"), "number"],
  ["What happened", explanation, "prose"],
];
