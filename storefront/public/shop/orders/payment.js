import { call } from "../../account/session.js";
import { action } from "../../core/action.js";
import { msUntil, now } from "../../core/clock.js";
import { config } from "../../core/config.js";
import { dateTime, money } from "../../core/format.js";
import { url } from "../../core/http.js";
import { t } from "../../core/language.js";
import { once } from "../../core/once.js";
import { html, nothing, redraw } from "../../core/screen.js";
import { sleep } from "../../core/wait.js";
import { sameAddress, writtenAddress } from "../../ui/address.js";
import { shopLinks } from "../../ui/chrome.js";
import { complaint } from "../../ui/complaint.js";

/** What the buyer's screen showed when they tapped. @typedef {Pick<Order, "id" | "total" | "shippingAddress">} Terms */

/** How long a tap may take to lead to the next page. */
const ON_THE_WAY_MS = 10_000;

/** @type {{terms: Terms, at: number} | undefined} */
let arriving;

/** The checkout's tap is also the tap on Pay of the order's page that opens next. @param {Terms} terms */
export function payOnArrival(terms) {
  arriving = { terms, at: now() };
}

/**
 * @param {Resource<Order>} state
 * @param {Visit} visit
 */
export function paymentBox(state, { id, signal }) {
  const doing = action();
  const path = url`/orders/${id}`;
  let confirming = false;
  /** What the buyer knows of. Another tab, or the shop, may change it. @type {Terms | undefined} */
  let known;

  /** @param {Terms} terms */
  async function stillHolds(terms) {
    /** @type {Order} */
    const order = await call("GET", path, { signal, tries: 1 });
    state.set(order);
    const same = order.total === terms.total && sameAddress(order.shippingAddress, terms.shippingAddress);
    return same && order.status === "PENDING_PAYMENT";
  }

  /** @param {Terms} terms */
  function pay(terms) {
    confirming = false;
    doing.run(async () => {
      known = terms;
      if (!(await stillHolds(terms))) return;
      const { payUrl } = await once(`pay ${terms.total} ${id}`, (key) =>
        call("POST", `${path}/payments`, { key, signal }),
      );
      // The payment has taken its amount from the order as it was a moment after the first look.
      if (await stillHolds(terms)) await leaveFor(payUrl, signal);
    }, "pay");
  }

  if (arriving?.terms.id === id && now() - arriving.at < ON_THE_WAY_MS) pay(arriving.terms);
  arriving = undefined;

  function cancelling() {
    const ask = (/** @type {boolean} */ wanted) => () => {
      confirming = wanted;
      redraw();
    };
    const cancel = () => doing.run(async () => state.set(await call("POST", `${path}/cancel`)), "cancel");
    return html`<div class="row centred">
      <button class="button quiet" aria-expanded=${confirming} ?disabled=${doing.busy} @click=${ask(!confirming)}>${t(confirming ? "order.keep" : "order.cancel")}</button>
      <button class="button danger" ?hidden=${!confirming} aria-disabled=${doing.busyWith("cancel")} @click=${cancel}>${t("order.cancelSure")}</button>
    </div>`;
  }

  /** @param {Order} order */
  function changes(order) {
    known ??= order;
    const [from, to] = [known.total, order.total].map((amount) => money(amount, order.currency));
    const moved = !sameAddress(known.shippingAddress, order.shippingAddress);
    if (!moved && from === to) return nothing;
    return html`<div class="notice warn" role="alert">
      ${moved ? html`<p>${t("order.addressChanged")}</p>${writtenAddress(order.shippingAddress ?? {})}` : nothing}
      ${from === to ? nothing : html`<p>${t("change.total", { from, to })}</p>`}
    </div>`;
  }

  return {
    isBusy: () => doing.busy,

    /** The buyer has changed the order on this page. @param {Order} order */
    accept: (order) => void (known = order),

    /** @type {(order: Order, addressIsOpen: boolean) => unknown} */
    view(order, addressIsOpen) {
      const payBy = String(order.payBy);
      const lacksAddress = addressIsOpen || !order.shippingAddress;
      const declined = order.lastPayment?.status === "FAILED" && !doing.busy;
      return html`<section class="card panel stack">
        <h2>${t("order.payment")}</h2>
        <p class="muted">${t("order.payBy", { time: dateTime(payBy) })}</p>
        ${declined ? html`<p class="notice bad" role="alert">${t("order.declined")}</p>` : nothing}
        ${lacksAddress ? html`<p class="notice">${t("refusal.ADDRESS_REQUIRED")}</p>` : changes(order)} ${complaint(doing.error)}
        <button class="button primary large" ?disabled=${lacksAddress || msUntil(payBy) <= 0} aria-disabled=${doing.busyWith("pay")} @click=${() => pay(order)}>
          ${t("order.pay", { total: money(order.total, order.currency) })}
        </button>
        ${shopLinks()} ${cancelling()}
      </section>`;
    },
  };
}

/**
 * Resolves only if the buyer is still here after a while, or has come back. Until then the button stays busy.
 * @type {(payUrl: string, signal: AbortSignal) => Promise<unknown>}
 */
function leaveFor(payUrl, signal) {
  const target = new URL(payUrl, location.href);
  // The sandbox's way back must lead to this origin, which has the session: localhost is not 127.0.0.1.
  location.assign(config.demo && target.pathname.startsWith("/api/v1/sandbox/") ? target.pathname : target);
  const cameBack = new Promise((resolve) => addEventListener("pageshow", resolve, { once: true, signal }));
  return Promise.race([cameBack, sleep(ON_THE_WAY_MS, signal)]);
}
