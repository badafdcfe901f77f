import { dateTime, money } from "../../core/format.js";
import { url } from "../../core/http.js";
import { html, nothing } from "../../core/screen.js";
import { field } from "../../ui/form.js";
import { empty } from "../../ui/states.js";
import { rich, t, wordsFor } from "../texts.js";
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
    [shipment, t("status.SHIPPED"), "info"],
    [status === "PAID" && refunded, t("orderMark.partlyRefunded"), ""],
    [refunds.some((refund) => refund.status === "DUE"), t("orderMark.refundDue"), "warn"],
    [refunds.some((refund) => isStillOwed(order, refund)), t("orderMark.refundFailed"), "bad"],
  ];
  return html`${statusOf(order)}${marks.map(([applies, text, tone]) => (applies ? html` <span class="badge ${tone}">${text}</span>` : nothing))}`;
}

/** @param {Order} order */
export const origin = ({ saleId }) =>
  saleId ? html`<a href=${url`#/sales/${saleId}`}>${t("origin.sale")}</a>` : t("origin.cart");

/** @param {Order} order */
const buyer = ({ buyerId, shippingAddress }) =>
  html`${buyerLink(buyerId)}<p class="muted small">${shippingAddress?.name}</p>`;

/** @type {() => [string, (order: Order) => unknown, string?][]} */
export const orderColumns = () => [
  [t("orderPage"), (order) => orderLink(order.id), "lead"],
  [t("status"), orderStatus],
  [t("buyer"), buyer, "name"],
  [t("origin"), origin],
  [t("orderPage.placed"), (order) => dateTime(order.createdAt)],
  [t("total"), (order) => money(order.total, order.currency), "number"],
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
  const choices = () => ({
    "": t("orderList.all"),
    [TO_SHIP]: t("orderList.toShip"),
    "shipped=true": t("status.SHIPPED"),
    ...Object.fromEntries(STATUSES.map((each) => [`status=${each}`, wordsFor("status", each)])),
  });
  const chosen = [status && `status=${status}`, shipped && `shipped=${shipped}`].filter(Boolean).join("&");
  const origins = () => ({
    "": t("origin.any"),
    cart: t("origin.carts"),
    ...(saleId && saleId !== "cart" && { [saleId]: t("origin.oneSale") }),
  });
  const narrowed = Boolean(chosen || saleId || buyerId || period.from || period.to);
  const wider = () =>
    html`<a class="button" href=${q ? url`#/orders?q=${q}` : "#/orders"}>${q ? t("orderList.searchAll") : t("orderList.showAll")}</a>`;
  const asBuyer = () => html`<a class="button" href=${url`#/buyers/${q ?? ""}`}>${t("orderList.asBuyer")}</a>`;

  /** @param {Record<string, string>} values */
  const read = (values) => ({
    q: toSearch(values.q),
    ...Object.fromEntries(new URLSearchParams(values.show)),
    saleId: values.saleId,
    buyerId,
    ...toDays(values),
  });

  return ledgerPage(signal, { path: "/orders", filters, read }, () => ({
    title: t("orderList"),
    label: t("search"),
    links: html`<a class="button" href="#/orders?${TO_SHIP}">${t("orderList.toShip")}</a>${changeLink(t("shipments"), "/shipments")}<a class="button" href="#/cart-statement">${t("cartStatement")}</a>`,
    fields: [
      field("q", t("orderList.query"), {
        type: "search",
        value: q ?? "",
        maxLength: 255,
        wide: true,
      }),
      select(
        "show",
        t("orderList.show"),
        chosen in choices() ? choices() : { ...choices(), [chosen]: t("orderList.asInLink") },
        chosen,
      ),
      select("saleId", t("origin"), origins(), saleId),
      dayFields(period),
    ],
    note: buyerId
      ? html`<p class="notice">${rich("orderList.ofBuyer", { buyer: buyerLink(buyerId) })} <a href="#/orders">${t("orderList.everyone")}</a></p>`
      : nothing,
    whenEmpty: empty(
      "receipt",
      q ? t("orderList.notFound") : t("orderList.none"),
      q ? t("orderList.notFoundText") : t("orderList.noneText"),
      narrowed ? wider() : q && asBuyer(),
    ),
    columns: orderColumns(),
  }));
}
