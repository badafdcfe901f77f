// The button of a first-come sale, and what it has to say.
import { session } from "../../account/session.js";
import { go, signInPath } from "../../core/app.js";
import { codeOf, isFinal, url } from "../../core/http.js";
import { t, textFor } from "../../core/language.js";
import { action } from "../../core/action.js";
import { html, nothing, redraw } from "../../core/screen.js";
import { complaint } from "../../ui/complaint.js";
import { buy, findUnansweredOrder, giveUp, lastWin, unfinishedAttempt } from "./attempt.js";
import { stillTrying } from "./parts.js";
import { forgetRefusal } from "./refusal-cookie.js";
import { stateOf } from "./sale.js";

/**
 * @param {string} saleId
 * @param {AbortSignal} signal
 */
export function buyBox(saleId, signal) {
  const buying = action();
  /** Why the request is being repeated, while it is. @type {unknown} */
  let setback;
  let pressedSku = "";
  let unchosen = false;
  let calledOff = false;
  let lookedForOrder = false;
  let stop = new AbortController();
  signal.addEventListener("abort", () => stop.abort());
  let lastState = "";
  /** @type {Set<string>} */
  const seenSoldOut = new Set();

  /** @param {{sku: string, quantity: number}} choice */
  const press = (choice) =>
    buying.run(async () => {
      calledOff = lookedForOrder = false;
      setback = undefined;
      pressedSku = choice.sku;
      stop = new AbortController();
      const onWait = (/** @type {unknown} */ cause) => {
        setback = cause;
        redraw();
      };
      go(url`/orders/${await buy(saleId, choice, { signal: stop.signal, onWait })}`);
    });

  async function callOff() {
    stop.abort();
    await buying.idle();
    lookForOrder();
    giveUp(saleId);
    calledOff = true;
    redraw();
  }

  /** A purchase whose answer was lost may have gone through. Then the buyer is shown its order. */
  async function lookForOrder() {
    try {
      const orderId = await findUnansweredOrder(saleId, signal);
      lookedForOrder = true;
      if (orderId) go(url`/orders/${orderId}`);
    } catch {
      // The next reading of the sale looks again.
    }
  }

  /** @type {(sale: Sale, item: SaleItem | undefined, quantity: number) => unknown} */
  function button(sale, item, quantity) {
    const state = item?.soldOut && stateOf(sale) === "OPEN" ? "SOLD_OUT" : stateOf(sale);
    if (!session() && state !== "ENDED")
      return html`<a class="button primary large" href="#${signInPath()}">${t("sale.signIn")}</a>`;
    const unfinished = unfinishedAttempt(saleId);
    const click = () => {
      const choice = unfinished ?? (item && { sku: item.sku, quantity });
      unchosen = !choice;
      if (choice) press(choice);
      else redraw();
    };
    const idle = unfinished ? t("retry") : (textFor("buy", state) ?? t("buy.PAUSED"));
    return html`<button class="button primary large" ?disabled=${buying.busy || (state !== "OPEN" && !unfinished)} @click=${click}>
      ${buying.busy ? html`<span class="spinner"></span>${t("sale.buying")}` : idle}
    </button>`;
  }

  /** @type {(sale: Sale, item: SaleItem | undefined) => unknown} */
  function message(sale, item) {
    if (buying.busy) return setback ? stillTrying(setback, callOff) : nothing;
    if (unfinishedAttempt(saleId)) {
      const wayOut = html`<button class="button" @click=${callOff}>${t("sale.callOff")}</button>`;
      const cause = codeOf(buying.error) === "OFFLINE" ? t("refusal.OFFLINE") : "";
      return html`<div class="notice warn changes" role="alert"><p>${cause} ${t("sale.unsure")}</p>${wayOut}</div>`;
    }
    if (calledOff) return html`<p class="notice" role="status">${t("sale.calledOff")}</p>`;
    if (unchosen && !item) return html`<p class="notice warn" role="alert">${t("sale.chooseFirst")}</p>`;
    // A refusal of one size says nothing about another.
    if (buying.error && item?.sku === pressedSku) return complaint(buying.error);
    const state = stateOf(sale);
    if (state === "SCHEDULED" && !item) return html`<p class="muted small">${t("sale.chooseEarly")}</p>`;
    return state === "OPEN" || state === "SCHEDULED"
      ? nothing
      : html`<p class="notice" role="status">${textFor("refusal", state)}</p>`;
  }

  return {
    /**
     * A refusal goes when its cause does: units that have come back are on offer at once.
     * @param {Sale} sale
     */
    notice(sale) {
      if (!buying.busy && !lookedForOrder) lookForOrder();
      if (sale.state !== lastState && sale.state !== "SOLD_OUT" && isFinal(buying.error)) buying.error = undefined;
      lastState = sale.state;
      for (const { sku, soldOut } of sale.items) {
        if (soldOut) seenSoldOut.add(sku);
        else if (seenSoldOut.delete(sku)) {
          forgetRefusal(saleId, sku);
          if (codeOf(buying.error) === "SOLD_OUT") buying.error = undefined;
        }
      }
    },
    /** @type {(sale: Sale, item: SaleItem | undefined, quantity: number, linksToOrder?: boolean) => unknown} */
    view(sale, item, quantity, linksToOrder = true) {
      const win = linksToOrder && session() ? lastWin() : undefined;
      return html`<div class="buy">${message(sale, item)}${button(sale, item, quantity)}</div>
        ${win?.saleId === saleId ? html`<a class="button large" href=${url`#/orders/${win.orderId}`}>${t("sale.yourOrder")}</a>` : nothing}`;
    },
  };
}
