import { action } from "../../core/action.js";
import { resource } from "../../core/resource.js";
import { html } from "../../core/screen.js";
import { loaded } from "../../ui/states.js";
import { admin, toQuery } from "../api.js";
import { takings } from "../sales/statement.js";
import { count, header, panel, tiles } from "../ui/layout.js";
import { extendButton } from "./extend.js";
import { dayFields, filterForm, periodOf, toDays } from "./filters.js";

/** With a million orders the sums take long. The gateway waits a minute for them. */
const TIMEOUT_MS = 65_000;

/** @param {Visit} visit */
export function open({ query, signal }) {
  const period = periodOf(query);
  /** @type {Resource<CartStatement>} */
  const statement = resource(() =>
    admin("GET", `/cart-orders/statement?${toQuery(period)}`, { signal, timeoutMs: TIMEOUT_MS }),
  );
  const form = filterForm({ path: "/cart-statement", doing: action(), read: toDays, reload: statement.reload });

  /** @param {CartStatement} figures */
  const view = (figures) => html`${tiles([
    ["Paid orders", count(figures.orders.paid)],
    ["Unpaid orders", count(figures.orders.unpaid)],
    ["Units sold", count(figures.units.sold)],
    ["Units held", count(figures.units.held)],
  ])}
  ${panel("Money", takings(figures), html`<a class="small" href="#/orders?${toQuery({ saleId: "cart", ...period })}">These orders</a>`)}`;

  return {
    title: () => "Carts' statement",
    view: () => html`${header("Carts' statement", extendButton("/cart-orders", "that came from a cart"))}
      <p class="muted">The orders that were placed through a cart. Each flash sale has a statement of its own.</p>
      ${form(dayFields(period))} ${loaded(statement, view)}`,
  };
}
