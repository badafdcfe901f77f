// What has become of the buyer in a sale, in words.
import { url } from "../../core/http.js";
import { t, textFor } from "../../core/language.js";
import { nameOf } from "../../core/names.js";
import { html, nothing } from "../../core/screen.js";

/** @param {Standing} standing */
export const hasLiveOrder = ({ outcome, orderStatus }) =>
  outcome === "WON" && ["QUEUED", "PENDING_PAYMENT", "PAID"].includes(orderStatus ?? "");

/** @param {Standing} standing */
function sentences(standing) {
  const { outcome, rank = 0, reason = "" } = standing;
  if (outcome === "WON") return [t(hasLiveOrder(standing) ? "standing.WON" : "standing.lapsed")];
  if (outcome === "NONE") return [textFor("none", reason) ?? textFor("refusal", reason) ?? t("standing.NONE")];
  if (outcome === "ENTERED") return [t("standing.ENTERED")];
  if (outcome === "WAITING") {
    return [t("standing.WAITING", { rank }), t(reason === "PASSED_OVER" ? "waiting.PASSED_OVER" : "waiting.next")];
  }
  return [t("standing.LOST"), textFor("lost", reason) ?? textFor("refusal", reason) ?? ""];
}

/** @type {(sale: Sale, standing: Standing) => unknown} */
export function standingView(sale, standing) {
  const { ticket, sku, quantity = 1, orderId } = standing;
  const [first, ...more] = sentences(standing);
  const item = sale.items.find((each) => each.sku === sku);
  return html`<div class="notice standing ${hasLiveOrder(standing) ? "good" : ""}" role="status">
      <p><b>${first}</b> ${more.join(" ")}</p>
      ${ticket ? html`<p class="small">${quantity} × ${item && nameOf(item)}</p><p class="small">${t("standing.ticket")} <code>${ticket}</code></p>` : nothing}
    </div>
    ${orderId ? html`<a class="button large" href=${url`#/orders/${orderId}`}>${t("sale.yourOrder")}</a>` : nothing}`;
}
