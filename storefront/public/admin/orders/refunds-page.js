import { dateTime, money } from "../../core/format.js";
import { html } from "../../core/screen.js";
import { empty } from "../../ui/states.js";
import { select } from "../ui/inputs.js";
import { words } from "../ui/layout.js";
import { ledgerPage, orderLink, statusOf } from "./ledger-page.js";

/** @param {Visit} visit */
export function open({ query, signal }) {
  const status = query.get("status") ?? "DUE";
  return ledgerPage(signal, {
    title: "Refunds",
    filters: { status: status === "ANY" ? null : status },
    fields: select("status", "Status", { DUE: "Due", FAILED: "Failed or bounced", DONE: "Done", ANY: "Any" }, status),
    whenEmpty: empty(
      "check",
      status === "DUE" ? "No refund is due" : "No refunds here",
      "Doorbuster says what is due. Your payment backend moves the money, and reports it.",
    ),
    columns: [
      ["Order", (/** @type {Refund} */ refund) => orderLink(refund.orderId), "lead"],
      ["Status", (refund) => statusOf(refund)],
      ["Why", (refund) => words(refund.reason)],
      ["Payment", (refund) => html`<span class="id">${refund.paymentId}</span>`],
      ["Since", (refund) => dateTime(refund.createdAt)],
      ["Amount", (refund) => money(refund.amount, refund.currency), "number"],
    ],
  });
}
