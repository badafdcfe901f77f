import { url } from "../../core/http.js";
import { resource } from "../../core/resource.js";
import { html, nothing } from "../../core/screen.js";
import { empty, loaded } from "../../ui/states.js";
import { admin } from "../api.js";
import { orderColumns } from "../orders/orders-page.js";
import { t } from "../texts.js";
import { facts, header, panel, table } from "../ui/layout.js";
import { eraseButton } from "./erase.js";
import { ticketColumns } from "./tickets.js";

/** @param {Visit} visit */
export function open({ id, signal }) {
  /** @type {Resource<Buyer>} */
  const buyer = resource(() => admin("GET", url`/buyers/${id}`, { signal }));
  /** @type {Erasure | undefined} */
  let erasure;
  const erased = (/** @type {Erasure} */ result) => {
    erasure = result;
    buyer.set({ id, orders: [], moreOrders: false, tickets: [] });
  };

  const columns = () => orderColumns().filter(([heading]) => heading !== t("buyer"));
  const none = () =>
    erasure
      ? html`<p class="notice good" role="status">
          ${t("erase.done", { orders: t("buyer.orderCount", { count: erasure.orders }), tickets: t("buyer.ticketCount", { count: erasure.tickets }) })}
        </p>`
      : html`<div class="card">${empty("person", t("buyer.none"), t("buyer.noneText"))}</div>`;

  /** @param {Buyer} buyer */
  const view = ({ email, orders, moreOrders, tickets }) => html`${panel(
    t("details"),
    facts([
      [t("buyer.id"), id],
      [t("buyer.email"), email],
      [t("buyer.recipient"), orders.find((order) => order.shippingAddress)?.shippingAddress?.name],
    ]),
  )}
    ${orders.length ? html`<h2>${t("orderList")}</h2><div class="card">${table(orders, columns())}</div>` : nothing}
    ${moreOrders ? html`<p>${t("buyer.newest")} <a href=${url`#/orders?buyerId=${id}`}>${t("buyer.allOrders")}</a></p>` : nothing}
    ${tickets.length ? html`<h2>${t("buyer.tickets")}</h2><div class="card">${table(tickets, ticketColumns())}</div>` : nothing}
    ${orders.length || tickets.length ? nothing : none()}`;

  return {
    title: () => t("buyer"),
    view: () =>
      html`${header(t("buyer"), buyer.value && !erasure ? eraseButton(buyer, erased) : nothing)} ${loaded(buyer, view)}`,
  };
}
