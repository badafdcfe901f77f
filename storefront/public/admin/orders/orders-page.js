import { dateTime, money } from "../../core/format.js";
import { url } from "../../core/http.js";
import { textFor } from "../../core/language.js";
import { html, nothing } from "../../core/screen.js";
import { field } from "../../ui/form.js";
import { empty } from "../../ui/states.js";
import { changeLink } from "../ui/changes.js";
import { select } from "../ui/inputs.js";
import { dayFields, periodOf, TO_SHIP, toDays } from "./filters.js";
import { buyerLink, ledgerPage, orderLink, statusOf } from "./ledger-page.js";
import { isStillOwed } from "./refundable.js";

const STATUSES = ["PENDING_PAYMENT", "PAID", "CANCELLED", "EXPIRED", "REFUNDED", "REJECTED"];
const ORDER_NUMBER = /\b(?:cart|s[0-9a-f]{15})-[0-9a-z-]{32,}/i;

/** @param {Order} order */
export function orderStatus(order) {
  const { status, shipment, refunded, refunds = [] } = order;
  /** @type {[applies: unknown, text: string, tone: string][]} */
  const marks = [
    [shipment, "Shipped", "info"],
    [status === "PAID" && refunded, "Partly refunded", ""],
    [refunds.some((refund) => refund.status === "DUE"), "Refund due", "warn"],
    [refunds.some((refund) => isStillOwed(order, refund)), "Refund failed", "bad"],
  ];
  return html`${statusOf(order)}${marks.map(([applies, text, tone]) => (applies ? html` <span class="badge ${tone}">${text}</span>` : nothing))}`;
}

/** @param {Order} order */
export const origin = ({ saleId }) => (saleId ? html`<a href=${url`#/sales/${saleId}`}>Flash sale</a>` : "Cart");

/** @param {Order} order */
const buyer = ({ buyerId, shippingAddress }) =>
  html`${buyerLink(buyerId)}<p class="muted small">${shippingAddress?.name}</p>`;

/** @type {[string, (order: Order) => unknown, string?][]} */
export const ORDER_COLUMNS = [
  ["Order", (order) => orderLink(order.id), "lead"],
  ["Status", orderStatus],
  ["Buyer", buyer, "name"],
  ["From", origin],
  ["Placed", (order) => dateTime(order.createdAt)],
  ["Total", (order) => money(order.total, order.currency), "number"],
];

/** An order's number is often pasted with the words around it, or with characters that cannot be seen. */
function toSearch(pasted = "") {
  const visible = pasted.replace(/[\u200b\u2060\ufeff\u00ad\u200e\u200f]/g, "");
  return visible.match(ORDER_NUMBER)?.[0] ?? visible;
}

/** @param {Visit} visit */
export function open({ query, signal }) {
  const [q, status, shipped, saleId, buyerId] = ["q", "status", "shipped", "saleId", "buyerId"].map((name) =>
    query.get(name),
  );
  const period = periodOf(query);
  const filters = { q, status, shipped, saleId, buyerId, ...period };
  // Each choice is the part of the URL that it stands for.
  const choices = {
    "": "All orders",
    [TO_SHIP]: "To ship",
    "shipped=true": "Shipped",
    ...Object.fromEntries(STATUSES.map((each) => [`status=${each}`, textFor("status", each) ?? each])),
  };
  const chosen = [status && `status=${status}`, shipped && `shipped=${shipped}`].filter(Boolean).join("&");
  const origins = {
    "": "Sales and carts",
    cart: "Carts",
    ...(saleId && saleId !== "cart" && { [saleId]: "One sale" }),
  };
  const narrowed = Boolean(chosen || saleId || buyerId || period.from || period.to);
  const wider = html`<a class="button" href=${q ? url`#/orders?q=${q}` : "#/orders"}>${q ? "Search all orders" : "Show all orders"}</a>`;
  const asBuyer = html`<a class="button" href=${url`#/buyers/${q ?? ""}`}>Look for a buyer with this id</a>`;

  return ledgerPage(signal, {
    title: "Orders",
    filters,
    label: "Search",
    links: () =>
      html`<a class="button" href="#/orders?${TO_SHIP}">To ship</a>${changeLink("Upload tracking numbers", "/shipments")}<a class="button" href="#/cart-statement">Carts' statement</a>`,
    fields: [
      field("q", "Order number, buyer, name, e-mail, phone or payment reference", {
        type: "search",
        value: q ?? "",
        maxLength: 255,
        wide: true,
      }),
      select("show", "Show", chosen in choices ? choices : { ...choices, [chosen]: "As in the link" }, chosen),
      select("saleId", "From", origins, saleId),
      dayFields(period),
    ],
    read: (values) => ({
      q: toSearch(values.q),
      ...Object.fromEntries(new URLSearchParams(values.show)),
      saleId: values.saleId,
      buyerId,
      ...toDays(values),
    }),
    note: buyerId
      ? html`<p class="notice">Only the orders of ${buyerLink(buyerId)}. <a href="#/orders">Show everyone's</a></p>`
      : nothing,
    whenEmpty: empty(
      "receipt",
      q ? "No order found" : "No orders here",
      q
        ? "The search takes whole words and numbers, and the last 12 characters of an order's number."
        : "An order shows once it is stored, if it fits the filters.",
      narrowed ? wider : q && asBuyer,
    ),
    columns: ORDER_COLUMNS,
  });
}
