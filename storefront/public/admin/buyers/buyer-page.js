import { url } from "../../core/http.js";
import { resource } from "../../core/resource.js";
import { html, nothing } from "../../core/screen.js";
import { empty, loaded } from "../../ui/states.js";
import { admin } from "../api.js";
import { ORDER_COLUMNS } from "../orders/orders-page.js";
import { counted, facts, header, panel, table } from "../ui/layout.js";
import { eraseButton } from "./erase.js";
import { TICKET_COLUMNS } from "./tickets.js";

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

  const columns = ORDER_COLUMNS.filter(([heading]) => heading !== "Buyer");
  const none = () =>
    erasure
      ? html`<p class="notice good" role="status">
          The buyer's personal data is erased. ${counted(erasure.orders, "order")} and ${counted(erasure.tickets, "ticket")} became anonymous.
        </p>`
      : html`<div class="card">${empty("person", "No orders or tickets", "A buyer's id must match exactly, in case too.")}</div>`;

  /** @param {Buyer} buyer */
  const view = ({ email, orders, moreOrders, tickets }) => html`${panel(
    "Details",
    facts([
      ["Id", id],
      ["E-mail", email],
      ["Last recipient", orders.find((order) => order.shippingAddress)?.shippingAddress?.name],
    ]),
  )}
    ${orders.length ? html`<h2>Orders</h2><div class="card">${table(orders, columns)}</div>` : nothing}
    ${moreOrders ? html`<p>These are the newest. <a href=${url`#/orders?buyerId=${id}`}>See all their orders</a></p>` : nothing}
    ${tickets.length ? html`<h2>Draws and waiting lists</h2><div class="card">${table(tickets, TICKET_COLUMNS)}</div>` : nothing}
    ${orders.length || tickets.length ? nothing : none()}`;

  return {
    title: () => "Buyer",
    view: () =>
      html`${header("Buyer", buyer.value && !erasure ? eraseButton(buyer, erased) : nothing)} ${loaded(buyer, view)}`,
  };
}
