import { call } from "../../account/session.js";
import { now } from "../../core/clock.js";
import { codeOf, url } from "../../core/http.js";
import { t, textFor } from "../../core/language.js";
import { poll, resource } from "../../core/resource.js";
import { html, nothing, redrawEvery } from "../../core/screen.js";
import { icon } from "../../ui/icon.js";
import { loaded } from "../../ui/states.js";
import { saleOf } from "../products/look-up.js";
import { lastWin } from "../sales/attempt.js";
import { countdown } from "../sales/parts.js";
import { addressBox } from "./address.js";
import { paymentBox } from "./payment.js";
import { receipt } from "./receipt.js";

/** @type {Record<string, number>} */
const POLL_MS = { QUEUED: 700, PENDING_PAYMENT: 2000 };
const SETTLED_POLL_MS = 60_000;
/** After a failover, the poll of a purchase just accepted can miss for a moment. */
const MAY_BE_MISSING_MS = 30_000;
/** @type {Record<string, [import("../../ui/icon.js").IconName, string]>} */
const EMBLEMS = {
  PENDING_PAYMENT: ["bag", "warn"],
  PAID: ["check", "good"],
  EXPIRED: ["clock", ""],
  REFUNDED: ["back", ""],
};

/** @param {Visit} visit */
export function open({ id, signal }) {
  /** @type {Resource<Order>} */
  const order = resource(() => call("GET", url`/orders/${id}`, { signal }));
  poll(
    order,
    signal,
    () => POLL_MS[order.value?.status ?? (justWon() ? "QUEUED" : "PENDING_PAYMENT")] ?? SETTLED_POLL_MS,
  );
  redrawEvery(500, signal);
  const address = addressBox(order);
  const payment = paymentBox(order);

  function justWon() {
    const win = lastWin();
    return win?.orderId === id && now() - win.at < MAY_BE_MISSING_MS;
  }

  /** @param {Order} order */
  function view(order) {
    const { status } = order;
    if (status === "QUEUED") return waiting();
    const unpaid = status === "PENDING_PAYMENT";
    const required = Boolean(saleOf(order)?.requiresAddress);
    const [symbol, tone] = EMBLEMS[status] ?? ["cross", ""];
    return html`<div class="outcome" role="status">
        <span class="emblem ${tone}">${icon(symbol)}</span>
        <div>
          <h1>${textFor("order", status) ?? status}</h1>
          <p class="muted">${textFor("rejected", order.reason ?? "") ?? textFor("orderText", status)}</p>
        </div>
      </div>
      <div class="columns">
        <div class="stack">
          ${unpaid ? html`<div class="offer">${countdown(t("order.payWithin"), String(order.payBy))}</div>` : nothing}
          ${address.view(order, { changeable: unpaid || (status === "PAID" && !order.shippingAddress) })}
          ${unpaid ? payment(order, required && !order.shippingAddress) : onward(order)}
        </div>
        ${receipt(order)}
      </div>`;
  }

  return {
    title: () => textFor("order", order.value?.status ?? "") ?? t("orders"),
    view: () =>
      !order.value && justWon() && (!order.error || codeOf(order.error) === "NOT_FOUND")
        ? waiting()
        : loaded(order, view),
  };
}

const waiting = () => html`<section class="card gate" role="status">
  <span class="spinner big"></span>
  <h1>${t("order.QUEUED")}</h1>
  <p class="muted">${t("orderText.QUEUED")}</p>
</section>`;

/** @param {Order} order */
const onward = ({ status, saleId }) => html`<div class="row">
  ${saleId && status !== "PAID" ? html`<a class="button dark" href=${url`#/sales/${saleId}`}>${t("order.backToSale")}</a>` : nothing}
  <a class="button" href="#/">${t("order.shopOn")}</a><a class="button" href="#/orders">${t("order.all")}</a>
</div>`;
