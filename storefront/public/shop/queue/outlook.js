// What a place in a queue is worth, worked out from the queue's public document. Nothing here reads a clock or the page.

/** @typedef {{quantity: number, rank: number, turnAfter: TurnAfter}} Place */

/**
 * @typedef {object} Outlook
 * @property {"CERTAIN" | "IF_OTHERS_DO_NOT_PAY" | "NONE"} chance
 * @property {number} ahead those who wait before this place for the same item; fewer if some have left
 * @property {number} left the item's units that are in no order
 * @property {number} waitMs until the turn, at the present pace
 * @property {boolean} tooLate whether the sale ends before that
 * @property {number} mustDropOut how many would have to leave or not pay, for there to be enough units
 * @property {boolean} unlikely whether that is more than two, and most of those who could
 */

/** All watchers together read their places again about this often. */
const READS_PER_SECOND = 20;
const SHORTEST_REFRESH_MS = 3000;

/** @type {(queue: Queue, sku?: string) => QueueItem | undefined} */
export const itemOf = (queue, sku) => queue.items.find((item) => item.sku === sku);

/** @type {(items: QueueItem[], count: "waiting" | "left") => number} */
export const sumOf = (items, count) => items.reduce((sum, item) => sum + item[count], 0);

/**
 * Whether an item has too few units for a ticket, even if every unpaid order gives its units back.
 * @type {(item: QueueItem, quantity: number) => boolean}
 */
export const isHopeless = ({ left, unpaid }, quantity) => left + unpaid < quantity;

/**
 * About how many of an item's tickets wait before a rank. We take them to be spread evenly over the ranks not yet reached.
 * @type {(queue: Queue, item: QueueItem, rank: number) => number}
 */
function waitingBefore({ lastRank }, { waiting, reached }, rank) {
  if (rank > lastRank) return waiting;
  return rank <= reached ? 0 : (waiting * (rank - 1 - reached)) / (lastRank - reached);
}

/**
 * The place at a rank, for a buyer who has not been told theirs. The document does not say how many units each ticket
 * is for, so we assume the most. A buyer is then never told "certain" wrongly.
 * @param {Queue} queue
 * @param {QueueItem} item
 * @param {{quantity: number, perBuyerLimit: number, rank?: number}} wish without a rank, it is for the back of the queue
 * @returns {Place}
 */
export function estimatedPlace(queue, item, { quantity, perBuyerLimit, rank = queue.lastRank + 1 }) {
  const ahead = Math.round(waitingBefore(queue, item, rank));
  const turnAfter = { served: item.served + ahead, servedUnits: item.servedUnits + ahead * perBuyerLimit };
  return { quantity, rank, turnAfter };
}

/**
 * Say 10 units are left, and 12 people wait ahead for one each. Then 3 of them would have to drop out.
 * @param {Queue} queue
 * @param {QueueItem} item the one that the place is for
 * @param {Place} place
 * @param {number} msToEnd until the end of the sale, which has not come yet
 * @returns {Outlook}
 */
export function outlook(queue, item, { quantity, rank, turnAfter }, msToEnd) {
  const ahead = Math.max(0, turnAfter.served - item.served);
  const unitsAhead = Math.max(0, turnAfter.servedUnits - item.servedUnits);
  const unitsShort = Math.max(0, unitsAhead + quantity - item.left);
  const mustDropOut = Math.ceil(unitsShort / (ahead ? Math.max(1, unitsAhead / ahead) : 1));
  // The pace is shared by all items, and an item takes no turns once it has run out.
  const otherTurns = queue.items
    .filter((other) => other.sku !== item.sku)
    .reduce((sum, other) => sum + Math.min(other.left, waitingBefore(queue, other, rank)), 0);
  const waitMs = (1000 * (ahead + otherTurns + 1)) / queue.ordersPerSecond;
  const tooLate = waitMs > msToEnd;
  return {
    chance: isHopeless(item, quantity) ? "NONE" : unitsShort || tooLate ? "IF_OTHERS_DO_NOT_PAY" : "CERTAIN",
    ahead,
    left: item.left,
    waitMs,
    tooLate,
    mustDropOut,
    unlikely: mustDropOut > 2 && unitsShort > (unitsAhead + item.unpaid) / 2,
  };
}

/**
 * Whether the turns have come to a place since it was read.
 * @param {Pick<Place, "rank" | "turnAfter">} place
 * @param {QueueItem} then the item when the place was read
 * @param {QueueItem} item the item now
 */
export const hasBeenPassed = ({ rank, turnAfter }, then, item) =>
  (then.reached < rank && item.reached >= rank) || item.served > turnAfter.served;

/** How long a watcher waits before reading a place again that may only have improved. @param {Queue} queue */
export const refreshMs = (queue) =>
  Math.max(SHORTEST_REFRESH_MS, (1000 * sumOf(queue.items, "waiting")) / READS_PER_SECOND);

/**
 * A ticket's rank, give or take a few hundred in 100,000. The ranking is by hash, and hashes are spread evenly.
 * @type {(shuffle: Shuffle, ticket: string) => Promise<number>}
 */
export async function roughRank({ prefix, tickets }, ticket) {
  const hash = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(prefix + ticket));
  return 1 + Math.floor((tickets * new DataView(hash).getUint32(0)) / 2 ** 32);
}
