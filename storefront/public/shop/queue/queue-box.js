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
import { stateOf } from "../sales/sale.js";
import { hasBoughtAll, isBarred, isInLine, standingView, ticketNote } from "../tickets/standing.js";
import { ticketButtons } from "../tickets/ticket-buttons.js";
import { followPlace } from "./follow-place.js";
import { estimatedPlace, isHopeless, itemOf, outlook } from "./outlook.js";
import { outlookView, totalsView } from "./outlook-view.js";

/** @param {Sale} sale */
const hasStarted = (sale) => msUntil(sale.startsAt) <= 0;

/** @param {string} text */
const note = (text) => html`<p class="notice" role="status">${text}</p>`;

/** @type {(sale: Sale, queue: Queue, item: QueueItem, place: import("./outlook.js").Place, isRough?: boolean) => unknown} */
const placeView = (sale, queue, item, place, isRough) =>
  outlookView(outlook(queue, item, place, msUntil(sale.endsAt)), stateOf(sale), isRough);

/**
 * The items that a buyer is looking at: the chosen one, or else all.
 * @type {(queue: Queue, chosen?: SaleItem) => QueueItem[]}
 */
const itemsInView = ({ items }, chosen) => items.filter(({ sku }) => !chosen || sku === chosen.sku);

/**
 * Whether a ticket taken now could get nothing. The API would issue it all the same, so the page must not offer it.
 * Before the start a ticket is always offered, since a shop may add units once its members have bought theirs.
 * @type {(sale: Sale, queue: Queue, chosen: SaleItem | undefined, quantity: number) => boolean}
 */
const isInVain = (sale, queue, chosen, quantity) =>
  hasStarted(sale) && itemsInView(queue, chosen).every((item) => isHopeless(item, quantity));

/**
 * What a ticket taken now would give.
 * @type {(sale: Sale, queue: Queue, chosen: SaleItem | undefined, quantity: number, heading: string) => unknown}
 */
function atTheBack(sale, queue, chosen, quantity, heading) {
  const item = itemOf(queue, chosen?.sku);
  if (!item) return nothing;
  const place = estimatedPlace(queue, item, { quantity, perBuyerLimit: sale.perBuyerLimit });
  return html`<h2>${heading}</h2>${placeView(sale, queue, item, place)}`;
}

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
  poll(progress, signal, () => {
    // The last turns show only in a document from after the end, so the polls slow down no sooner.
    if (sawEnd && stateOf(latestSale()) === "ENDED") return 60_000;
    // The first turns come right at the start, so no slow poll may reach past that.
    return msUntil(latestSale().startsAt) < 10_000 ? 1000 : 5000;
  });

  /** @type {(sale: Sale, queue: Queue, standing: Standing) => unknown} */
  function ownPlace(sale, queue, { sku, quantity = 1, rank, turnAfter, reason }) {
    const item = itemOf(queue, sku);
    if (!item) return nothing;
    if (rank && turnAfter)
      return html`${placeView(sale, queue, item, { quantity, rank, turnAfter })}${reason === "PASSED_OVER" ? note(t("waiting.PASSED_OVER")) : nothing}`;
    const rough = following.roughRank();
    if (rough) {
      const place = estimatedPlace(queue, item, { quantity, perBuyerLimit: sale.perBuyerLimit, rank: rough });
      return placeView(sale, queue, item, place, true);
    }
    const after = queue.shuffle ? t("queue.finding") : t("queue.shuffling");
    // The document may be from before this buyer joined.
    const totals = totalsView([{ ...item, waiting: Math.max(1, item.waiting) }]);
    return html`${totals}${note(`${t("queue.joined")} ${hasStarted(sale) ? after : t("queue.sameChance")}`)}`;
  }

  /** @type {(sale: Sale, queue: Queue, standing: Standing, item: SaleItem | undefined, quantity: number) => unknown} */
  function waiting(sale, queue, standing, item, quantity) {
    const offer = buttons.change(sale, item, quantity);
    const shownOffer = isInVain(sale, queue, item, quantity) ? nothing : offer;
    // The offer stands right under the sizes, so that the old size's chance is not taken for the new one's.
    const change =
      offer &&
      html`${hasStarted(sale) ? atTheBack(sale, queue, item, quantity, t("queue.ifChanging")) : nothing} ${shownOffer}
        <h2>${t("queue.ifStaying")}</h2>`;
    return html`${change} ${ownPlace(sale, queue, standing)}
      <div class="standing">${ticketNote(sale, standing)}</div>
      ${buttons.leave(sale)}`;
  }

  /** @type {(sale: Sale, queue: Queue, chosen: SaleItem | undefined, quantity: number) => unknown} */
  function invitation(sale, queue, chosen, quantity) {
    const inVain = isInVain(sale, queue, chosen, quantity);
    const button = inVain ? note(t("queue.noJoining")) : buttons.join(sale, chosen, quantity, joinLook(sale));
    if (hasStarted(sale) && chosen)
      return html`${atTheBack(sale, queue, chosen, quantity, t("queue.ifJoining"))}${button}`;
    return html`${totalsView(itemsInView(queue, chosen))}${button}
      ${inVain ? nothing : html`<p class="small">${t(hasStarted(sale) ? "queue.chooseToSee" : "queue.sameChance")}</p>`}`;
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
    if (standing && isInLine(standing))
      return ended ? note(`${t("chance.NONE")} ${t("refusal.ENDED")}`) : waiting(sale, queue, standing, item, quantity);
    // A buyer who has a place must not be shown the back of the queue while we look for it.
    if (session() && !standing)
      return html`${totalsView(queue.items)}${complaint(mine.reading.error)}${note(t("queue.finding"))}`;
    const past =
      standing && (standing.outcome !== "NONE" || isBarred(standing)) ? standingView(sale, standing) : nothing;
    if (ended) return html`${past}${note(t("refusal.ENDED"))}`;
    return html`${past}${hasBoughtAll(sale, standing) ? nothing : invitation(sale, queue, item, quantity)}`;
  }

  /** @type {(sale: Sale, item: SaleItem | undefined, quantity: number) => unknown} */
  const view = (sale, item, quantity) => html`<section class="stack queue" aria-label=${t("ticketOf.QUEUE")}>
    ${stateOf(sale) === "PAUSED" ? html`<p class="notice warn" role="status">${t("queue.paused")}</p>` : nothing}
    ${loaded(progress, (queue) => content(sale, queue, item, quantity))}
  </section>`;

  return { view };
}
