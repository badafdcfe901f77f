// A queue's part of the sale's page. Only such a sale downloads this folder.
import { session } from "../../account/session.js";
import { msUntil } from "../../core/clock.js";
import { duration } from "../../core/format.js";
import { request, url } from "../../core/http.js";
import { t } from "../../core/language.js";
import { poll, resource } from "../../core/resource.js";
import { html, nothing } from "../../core/screen.js";
import { complaint } from "../../ui/complaint.js";
import { loaded } from "../../ui/states.js";
import { pollMs, stateOf } from "../sales/sale.js";
import { hasLiveOrder, isBarred, isInLine, standingView, ticketNote } from "../tickets/standing.js";
import { ticketButtons } from "../tickets/ticket-buttons.js";
import { followPlace } from "./follow-place.js";
import { estimatedPlace, itemOf, outlook } from "./outlook.js";
import { outlookView, totalsView } from "./outlook-view.js";

/** @param {Sale} sale */
const hasStarted = (sale) => msUntil(sale.startsAt) <= 0;

/** @param {Sale} sale */
const msToEnd = (sale) => (stateOf(sale) === "ENDED" ? 0 : msUntil(sale.endsAt));

/** @param {string} text */
const note = (text) => html`<p class="notice" role="status">${text}</p>`;

/**
 * @param {() => Sale} latestSale
 * @param {import("../tickets/my-standing.js").MyStanding} mine
 * @param {AbortSignal} signal
 */
export function queueBox(latestSale, mine, signal) {
  const { id } = latestSale();
  const buttons = ticketButtons(id, mine, signal);
  const following = followPlace(mine, signal);
  let sawEnd = false;
  /** @type {Resource<Queue>} */
  const progress = resource(async () => {
    const hadEnded = stateOf(latestSale()) === "ENDED";
    const queue = await request("GET", url`/sales/${id}/queue`, { signal });
    sawEnd = hadEnded;
    if (session()) following.notice(queue).catch(reportError);
    return queue;
  });
  // The last turns show only in a document from after the end, so the polls slow down no sooner.
  poll(progress, signal, () => Math.min(pollMs(latestSale()), sawEnd ? Infinity : 5000));

  /** @type {(sale: Sale, queue: Queue, standing: Standing) => unknown} */
  function ownPlace(sale, queue, { sku, quantity = 1, rank, turnAfter, reason }) {
    const item = itemOf(queue, sku);
    if (!item) return nothing;
    const state = stateOf(sale);
    if (rank && turnAfter) {
      const own = outlook(queue, item, { sku: item.sku, quantity, rank, turnAfter }, msToEnd(sale));
      return html`${outlookView(own, state, "own")}${reason === "PASSED_OVER" ? note(t("waiting.PASSED_OVER")) : nothing}`;
    }
    if (state === "ENDED") return note(`${t("chance.NONE")} ${t("refusal.ENDED")}`);
    const rough = following.roughRank();
    if (rough) {
      const place = estimatedPlace(queue, item, { quantity, perBuyerLimit: sale.perBuyerLimit, rank: rough });
      return outlookView(outlook(queue, item, place, msToEnd(sale)), state, "rough");
    }
    const after = queue.shuffle ? t("queue.finding") : t("queue.shuffling");
    return html`${totalsView([item])}${note(`${t("queue.joined")} ${hasStarted(sale) ? after : t("queue.sameChance")}`)}`;
  }

  /** What joining now would give. @type {(sale: Sale, queue: Queue, chosen: SaleItem | undefined, quantity: number) => unknown} */
  function preview(sale, queue, chosen, quantity) {
    const item = itemOf(queue, chosen?.sku);
    if (!hasStarted(sale))
      return html`${totalsView(item ? [item] : queue.items)}<p class="small">${t("queue.sameChance")}</p>`;
    if (!item) return html`${totalsView(queue.items)}<p class="small">${t("queue.chooseToSee")}</p>`;
    const place = estimatedPlace(queue, item, { quantity, perBuyerLimit: sale.perBuyerLimit });
    return outlookView(outlook(queue, item, place, msToEnd(sale)), stateOf(sale), "ifJoining");
  }

  /** @param {Sale} sale */
  function joinLook(sale) {
    const opensInMs = msUntil(sale.queueOpensAt ?? sale.startsAt);
    if (opensInMs > 0) return { label: t("queue.opensIn", { time: duration(opensInMs) }), enabled: false };
    if (stateOf(sale) === "PAUSED") return { label: t("buy.PAUSED"), enabled: false };
    return { label: t(mine.value?.ticket ? "queue.joinAgain" : "queue.join"), enabled: true };
  }

  /** @type {(sale: Sale, queue: Queue, item: SaleItem | undefined, quantity: number) => unknown} */
  function content(sale, queue, item, quantity) {
    const standing = mine.value;
    const ended = stateOf(sale) === "ENDED";
    if (standing && isInLine(standing)) {
      if (ended) return ownPlace(sale, queue, standing);
      return html`${ownPlace(sale, queue, standing)}
        <div class="standing">${ticketNote(sale, standing)}</div>
        ${buttons.changeOrLeave(sale, item, quantity)}`;
    }
    // A buyer who has a place must not be shown the back of the queue while we look for it.
    if (session() && !standing)
      return html`${totalsView(queue.items)}${complaint(mine.reading.error)}${note(t("queue.finding"))}`;
    const past =
      standing && (standing.outcome !== "NONE" || isBarred(standing)) ? standingView(sale, standing) : nothing;
    if (ended) return html`${past}${note(t("refusal.ENDED"))}`;
    if (hasLiveOrder(standing) && (standing?.ticket || (standing?.quantity ?? 1) >= sale.perBuyerLimit)) return past;
    return html`${past}${preview(sale, queue, item, quantity)}${buttons.join(sale, item, quantity, joinLook(sale))}`;
  }

  /** @type {(sale: Sale, item: SaleItem | undefined, quantity: number) => unknown} */
  const view = (sale, item, quantity) => html`<section class="stack queue" aria-label=${t("ticketOf.QUEUE")}>
    ${stateOf(sale) === "PAUSED" ? html`<p class="notice warn" role="status">${t("queue.paused")}</p>` : nothing}
    ${loaded(progress, (queue) => content(sale, queue, item, quantity))}
  </section>`;

  return { view };
}
