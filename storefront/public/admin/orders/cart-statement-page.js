import { action } from "../../core/action.js";
import { toQuery } from "../../core/http.js";
import { resource } from "../../core/resource.js";
import { html } from "../../core/screen.js";
import { loaded } from "../../ui/states.js";
import { admin } from "../api.js";
import { takings } from "../sales/statement.js";
import { t } from "../texts.js";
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
    [t("cartStatement.paid"), count(figures.orders.paid)],
    [t("cartStatement.unpaid"), count(figures.orders.unpaid)],
    [t("cartStatement.sold"), count(figures.units.sold)],
    [t("cartStatement.held"), count(figures.units.held)],
  ])}
  ${panel(t("takings"), takings(figures), html`<a class="small" href="#/orders?${toQuery({ saleId: "cart", ...period })}">${t("cartStatement.orders")}</a>`)}`;

  return {
    title: () => t("cartStatement"),
    view: () => html`${header(t("cartStatement"), extendButton("/cart-orders", t("extend.ofCarts")))}
      <p class="muted">${t("cartStatement.text")}</p>
      ${form(dayFields(period))} ${loaded(statement, view)}`,
  };
}
