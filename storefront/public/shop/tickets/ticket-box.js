// A draw's or a waiting list's part of the sale's page, and the buyer's standing in any sale that is no queue.
import { session } from "../../account/session.js";
import { msUntil, now } from "../../core/clock.js";
import { t, textFor } from "../../core/language.js";
import { html, nothing } from "../../core/screen.js";
import { jittered, sleep } from "../../core/wait.js";
import { complaint } from "../../ui/complaint.js";
import { lastWin, unfinishedAttempt } from "../sales/attempt.js";
import { stateOf } from "../sales/sale.js";
import { hasLiveOrder, isBarred, isInLine, standingView } from "./standing.js";
import { ticketButtons } from "./ticket-buttons.js";

const POLL_MS = 3000;
/** Number 100 in line asks every 50 s. A line of 100,000 then asks about 20 times a second in all. */
const POLL_MS_PER_PLACE = 500;

/** Whether there is nothing to buy: of the chosen item, or else of any. @type {(sale: Sale, item?: SaleItem) => boolean} */
const isSoldOut = (sale, item) => stateOf(sale) === "SOLD_OUT" || (stateOf(sale) === "OPEN" && Boolean(item?.soldOut));

/** @type {(sale: Sale, item?: SaleItem) => boolean} */
const isGone = (sale, item) => isSoldOut(sale, item) || stateOf(sale) === "ENDED";

/**
 * @param {string} saleId
 * @param {import("./my-standing.js").MyStanding} mine
 * @param {AbortSignal} signal
 */
export function ticketBox(saleId, mine, signal) {
  const buttons = ticketButtons(saleId, mine, signal);
  const patience = jittered(1);
  let justOpened = true;
  /** The item about which the buyer has asked why they got none; empty for the whole sale. @type {string | undefined} */
  let askedAbout;

  /** @param {Sale} sale */
  function isDue(sale) {
    const standing = mine.value;
    const sinceMs = now() - mine.askedAt;
    if (!standing) {
      // The crowd that watches a plain sale sell out is not asked about. Someone who comes later may be one of its buyers.
      const hasRules = sale.drawAt || sale.waitingList || sale.eligibility || sale.household || sale.earlyAccess;
      return hasRules ? sinceMs >= POLL_MS * patience : justOpened && isGone(sale);
    }
    if (mine.changedInOtherTab()) return true;
    if (!isInLine(standing)) return false;
    if (now() < mine.notBefore || (sale.drawAt && msUntil(sale.drawAt) > 0)) return false;
    return sinceMs >= Math.max(POLL_MS, (standing.ahead ?? 0) * POLL_MS_PER_PLACE) * patience;
  }

  /** Whether a ticket is on offer instead of a purchase. @type {(sale: Sale, item?: SaleItem) => boolean} */
  function takesOver(sale, item) {
    const hasBought = hasLiveOrder(mine.value) && !mine.value?.ticket;
    const offersWait = sale.waitingList && isSoldOut(sale, item) && !unfinishedAttempt(saleId) && !hasBought;
    return Boolean(sale.drawAt || offersWait);
  }

  /** @type {(sale: Sale, item: SaleItem | undefined, quantity: number) => unknown} */
  function joinButton(sale, item, quantity) {
    if (!sale.drawAt) {
      if (isInLine(mine.value) || hasLiveOrder(mine.value)) return nothing;
      return html`<p class="notice">${t("line.soldOut")}</p>${buttons.join(sale, item, quantity, { label: t("line.join"), enabled: true })}`;
    }
    if (mine.value?.ticket) return nothing;
    const state = stateOf(sale);
    if (state === "ENDED" || msUntil(sale.drawAt) <= 0)
      return html`<button class="button primary large" disabled>${t("draw.closed")}</button>`;
    const enabled = state === "OPEN" || state === "SOLD_OUT";
    return buttons.join(sale, item, quantity, {
      label: enabled ? t("draw.enter") : (textFor("buy", state) ?? ""),
      enabled,
    });
  }

  /** @type {(sale: Sale, item?: SaleItem) => unknown} */
  function outcome(sale, item) {
    const standing = mine.value;
    // The purchase's own box links to an order that was made in this browser.
    const justBought = lastWin()?.saleId === saleId && !takesOver(sale, item);
    if (standing && (standing.ticket || (!justBought && (standing.outcome !== "NONE" || isBarred(standing)))))
      return standingView(sale, standing);
    if (!session() || justBought || !isGone(sale, item)) return nothing;
    const about = item?.sku ?? "";
    const { busy, error } = mine.reading;
    if (askedAbout === about && standing && !busy && !error) return standingView(sale, standing);
    const click = () => {
      askedAbout = about;
      mine.read(item?.sku);
    };
    return html`${askedAbout === about ? complaint(error) : nothing}
      <button class="button quiet" @click=${click}>${t(standing ? "standing.why" : "standing.ask")}</button>`;
  }

  return {
    takesOver,

    /** With each reading of the sale. @param {Sale} sale */
    notice(sale) {
      if (stateOf(sale) === "ENDED" && isInLine(mine.value)) {
        // At the end the whole line asks, from the front, a thousand places a second.
        sleep(mine.value?.ahead ?? 0, signal).then(
          () => mine.read(),
          () => {},
        );
      } else if (session() && isDue(sale)) {
        mine.read();
      }
      justOpened = false;
    },

    /** @type {(sale: Sale, item: SaleItem | undefined, quantity: number) => unknown} */
    view(sale, item, quantity) {
      const offersTicket = takesOver(sale, item);
      const canLeave = sale.waitingList && isInLine(mine.value) && stateOf(sale) !== "ENDED";
      return html`${offersTicket ? joinButton(sale, item, quantity) : nothing} ${outcome(sale, item)}
        ${canLeave ? html`${offersTicket ? buttons.change(sale, item, quantity) : nothing}${buttons.leave(sale)}` : nothing}`;
    },
  };
}
