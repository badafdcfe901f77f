// What follows the payment: the parcel, and money that goes back.
import { dateTime, money } from "../../core/format.js";
import { t, textFor } from "../../core/language.js";
import { html, nothing } from "../../core/screen.js";
import { badge } from "../../ui/badge.js";
import { titleOf } from "../products/look-up.js";

/** @param {Order} order */
export function shipmentPanel({ shipment }) {
  if (!shipment) return nothing;
  const { carrier, trackingNumber, trackingUrl = "", shippedAt } = shipment;
  return html`<section class="card panel stack">
    <h2>${t("shipment")}</h2>
    <div>
      <p><b>${carrier}</b> <code class="whole">${trackingNumber}</code></p>
      <p class="muted small">${t("shipment.at", { time: dateTime(shippedAt) })}</p>
    </div>
    ${/^https?:\/\//i.test(trackingUrl) ? html`<a class="button dark" href=${trackingUrl} target="_blank" rel="noreferrer">${t("shipment.track")}</a>` : nothing}
  </section>`;
}

/** @param {Order} order */
export function refundsPanel(order) {
  // A refund of 0 moves no money. It undoes a free order, or takes back the free units that it names.
  const refunds = (order.refunds ?? []).filter(({ amount, lines }) => amount || lines?.length);
  if (!refunds.length) return nothing;
  return html`<section class="card panel stack">
    <h2>${t("refunds")}</h2>
    <ul class="stack">
      ${refunds.map(
        ({ amount, currency, status, reason, lines = [] }) => html`<li>
          ${amount ? html`<p class="heading"><b>${money(amount, currency)}</b>${badge(status, textFor("refund", status))}</p>` : nothing}
          ${lines.map(({ sku, quantity }) => html`<p class="small">${quantity} × ${titleOf(order, sku)}</p>`)}
          ${amount ? html`<p class="muted small">${textFor("refundReason", reason)} ${textFor("refundText", status)}</p>` : nothing}
        </li>`,
      )}
    </ul>
  </section>`;
}
