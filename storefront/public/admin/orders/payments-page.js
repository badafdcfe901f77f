import { dateTime, money } from "../../core/format.js";
import { html } from "../../core/screen.js";
import { empty } from "../../ui/states.js";
import { timeField, toTime } from "../ui/inputs.js";
import { periodOf } from "./filters.js";
import { ledgerPage, orderLink, statusOf } from "./ledger-page.js";

/** @param {Visit} visit */
export function open({ query, signal }) {
  const filters = periodOf(query);
  return ledgerPage(signal, {
    title: "Payments",
    filters,
    fields: [timeField("from", "From", filters.from), timeField("to", "Before", filters.to)],
    read: (values) => ({ from: toTime(values, "from"), to: toTime(values, "to") }),
    whenEmpty: empty("card", "No payments here", "Each attempt to pay shows here, if it is within the times."),
    columns: [
      ["Order", (/** @type {Payment} */ payment) => orderLink(payment.orderId), "lead"],
      ["Status", (payment) => statusOf(payment)],
      ["Payment", (payment) => html`<span class="id">${payment.id}</span>`],
      ["When", (payment) => dateTime(payment.updatedAt)],
      ["Amount", (payment) => money(payment.amount, payment.currency), "number"],
    ],
  });
}
