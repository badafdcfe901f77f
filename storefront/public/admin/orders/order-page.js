import { dateTime, money } from "../../core/format.js";
import { url } from "../../core/http.js";
import { poll, resource } from "../../core/resource.js";
import { html, nothing } from "../../core/screen.js";
import { addressBox } from "../../shop/orders/address.js";
import { receipt } from "../../shop/orders/receipt.js";
import { titleOf } from "../../shop/products/look-up.js";
import { loaded } from "../../ui/states.js";
import { admin } from "../api.js";
import { mayChange } from "../role.js";
import { shipmentPanel } from "../shipping/shipment.js";
import { changeButton } from "../ui/changes.js";
import { ask } from "../ui/dialog.js";
import { facts, header, panel, words } from "../ui/layout.js";
import { history } from "./history.js";
import { buyerLink, statusOf } from "./ledger-page.js";
import { orderStatus, origin } from "./orders-page.js";
import { askAgainButton, refundButton } from "./refund-dialog.js";
import { unitsRefunded } from "./refundable.js";

const DUE_POLL_MS = 1000;
const POLL_MS = 5000;

/** @typedef {{payments: Payment[], refunds: Refund[]}} Books */

/** @param {Visit} visit */
export function open({ id, signal }) {
  const path = url`/orders/${id}`;
  /** @type {Resource<Order>} */
  const order = resource(() => admin("GET", path, { signal }));
  /** @param {string} list */
  const allOf = async (list) => (await admin("GET", list + url`?orderId=${id}&limit=1000`, { signal })).items;
  /** @type {Resource<Books>} */
  const books = resource(async () => {
    const [payments, refunds] = await Promise.all([allOf("/payments"), allOf("/refunds")]);
    return { payments, refunds };
  });
  const reload = () => Promise.all([order.reload(), books.reload()]);
  for (const state of [order, books]) poll(state, signal, () => POLL_MS);
  // A refund may become due in the middle of that pause, so it is followed apart.
  async function followRefunds() {
    if ([order, books].some(({ value }) => value?.refunds?.some(({ status }) => status === "DUE"))) await reload();
  }
  poll({ value: true, reload: followRefunds }, signal, () => DUE_POLL_MS);
  const address = addressBox(order, "/admin/orders");

  const cancel = () =>
    ask(
      {
        title: "Cancel this order?",
        text: "Its units go back on sale, and it can no longer be paid.",
        confirm: "Cancel order",
      },
      async () => order.set(await admin("POST", `${path}/cancel`)),
    );

  /** @type {(order: Order, books: Books) => unknown} */
  const moneyPanels = (order, { payments, refunds }) => html`
    ${
      refunds.length
        ? panel(
            "Refunds",
            entries(refunds, (refund) => refundEntry(order, refund, reload)),
          )
        : nothing
    }
    ${payments.length ? panel("Payments", entries(payments, paymentEntry)) : nothing}
    ${panel("History", history(order, payments, refunds))}`;

  /** @param {Order} now */
  const view = (now) => html`${header(
    html`Order ${orderStatus(now)}`,
    now.status === "PENDING_PAYMENT"
      ? changeButton("Cancel order", cancel, { style: "danger" })
      : refundButton(now, reload),
  )}
    <div class="columns order">
      <div class="stack">${receipt(now, (line) => lineNote(now, line))} ${shipmentPanel(now, order)}</div>
      <div class="stack">
        ${panel("Details", details(now))} ${address.view(now, { changeable: mayChange() && now.status !== "QUEUED" })}
      </div>
      <div class="stack">${loaded(books, (value) => moneyPanels(now, value))}</div>
    </div>`;

  return { title: () => "Order", view: () => loaded(order, view) };
}

/** @param {Order} order */
const details = (order) =>
  facts([
    ["Buyer", buyerLink(order.buyerId)],
    ["From", origin(order)],
    ["Reason", order.reason && words(order.reason)],
    ["Placed", dateTime(order.createdAt)],
    ["To be paid by", order.status === "PENDING_PAYMENT" && order.payBy && dateTime(order.payBy)],
    ["Paid", order.paidAt && dateTime(order.paidAt)],
    ["Paid back", order.refunded && money(order.refunded, order.currency)],
  ]);

/** @type {(order: Order, line: OrderLine) => unknown} */
function lineNote(order, line) {
  const refunded = unitsRefunded(order, line);
  const notes = [
    `SKU ${line.sku}`,
    line.merchantSku && `article ${line.merchantSku}`,
    refunded && `${refunded} refunded`,
    line.restocked && `${line.restocked} back in stock`,
  ];
  return html`<p class="muted small">${notes.filter(Boolean).join(" · ")}</p>`;
}

/** @type {<T extends {createdAt: string}>(items: T[], entry: (item: T) => unknown) => unknown} */
const entries = (items, entry) => html`<ul class="entries">
  ${items.toSorted((a, b) => Date.parse(a.createdAt) - Date.parse(b.createdAt)).map((item) => html`<li>${entry(item)}</li>`)}
</ul>`;

/** @param {Payment} payment */
const paymentEntry = (payment) => html`<div>
  <p><b>${money(payment.amount, payment.currency)}</b> ${statusOf(payment)}</p>
  <p class="muted id">${payment.id}</p>
  ${payment.providerRef ? html`<p class="muted small">The provider's reference: <span class="id">${payment.providerRef}</span></p>` : nothing}
</div>`;

/** @type {(order: Order, refund: Refund, changed: () => Promise<unknown>) => unknown} */
function refundEntry(order, refund, changed) {
  const what = refund.lines?.map(({ sku, quantity }) => `${quantity} × ${titleOf(order, sku)}`).join(", ");
  return html`<div>
      <p><b>${money(refund.amount, refund.currency)}</b> ${statusOf(refund)}</p>
      <p class="muted small">${what ?? words(refund.reason)}${refund.restock ? ", with restock" : nothing}</p>
      ${refund.status === "FAILED" ? html`<p class="small">This money did not reach the buyer.</p>` : nothing}
    </div>
    ${askAgainButton(order, refund, changed)}`;
}
