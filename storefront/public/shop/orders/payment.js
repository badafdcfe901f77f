import { call } from "../../account/session.js";
import { msUntil } from "../../core/clock.js";
import { config } from "../../core/config.js";
import { dateTime, money } from "../../core/format.js";
import { newKey, url } from "../../core/http.js";
import { t } from "../../core/language.js";
import { action } from "../../core/action.js";
import { html, redraw } from "../../core/screen.js";
import { complaint } from "../../ui/complaint.js";

/** @param {Resource<Order>} state */
export function paymentBox(state) {
  const doing = action();
  let key = newKey();
  let confirming = false;

  /** @param {Order} order */
  async function pay({ id }) {
    const { payUrl } = await call("POST", url`/orders/${id}/payments`, { key });
    key = newKey();
    const target = new URL(payUrl, location.href);
    // The sandbox's way back must lead to this origin, which has the session: localhost is not 127.0.0.1.
    location.assign(config.demo && target.pathname.startsWith("/api/v1/sandbox/") ? target.pathname : target);
  }

  /** @param {Order} order */
  function cancelling({ id }) {
    const ask = (/** @type {boolean} */ wanted) => () => {
      confirming = wanted;
      redraw();
    };
    const cancel = () => doing.run(async () => state.set(await call("POST", url`/orders/${id}/cancel`)));
    return html`<div class="row centred">
      <button class="button quiet" aria-expanded=${confirming} @click=${ask(!confirming)}>${t(confirming ? "order.keep" : "order.cancel")}</button>
      <button class="button danger" ?hidden=${!confirming} @click=${cancel}>${t("order.cancelSure")}</button>
    </div>`;
  }

  /** @type {(order: Order, lacksAddress: boolean) => unknown} */
  return (order, lacksAddress) => {
    const payBy = String(order.payBy);
    return html`<section class="card panel stack">
      <h2>${t("order.payment")}</h2>
      <p class="muted">${t("order.payBy", { time: dateTime(payBy) })}</p>
      ${lacksAddress ? html`<p class="notice">${t("refusal.ADDRESS_REQUIRED")}</p>` : complaint(doing.error)}
      <button class="button primary large" ?disabled=${doing.busy || lacksAddress || msUntil(payBy) <= 0} @click=${() => doing.run(() => pay(order))}>
        ${t("order.pay", { total: money(order.total, order.currency) })}
      </button>
      ${cancelling(order)}
    </section>`;
  };
}
