// Decides when a buyer in a queue asks for their own standing. Each such request reaches the services, while the queue's
// public document comes from a gateway's memory. So the page asks only when that document gives it a reason to.
import { now } from "../../core/clock.js";
import { jittered } from "../../core/wait.js";
import { hasBeenPassed, itemOf, refreshMs, roughRank } from "./outlook.js";

const SHORTEST_GAP_MS = 1000;
const LONGEST_BACKOFF_MS = 60_000;
/** After the shuffle the front asks first, and 500 buyers ask each second. */
const MS_PER_RANK = 2;

/**
 * @param {import("../tickets/my-standing.js").MyStanding} mine
 * @param {AbortSignal} signal
 */
export function followPlace(mine, signal) {
  const patience = jittered(1);
  let failures = 0;
  let wasAway = false;
  /** The document when the standing was last read. @type {Queue | undefined} */
  let atLastRead;
  /** For a ticket that has been shuffled. @type {{ticket: string, rank?: number, askAt: number} | undefined} */
  let shuffled;
  document.addEventListener("visibilitychange", () => (wasAway = true), { signal });

  /** @type {(shuffle: Shuffle, ticket: string) => Promise<void>} */
  async function estimate(shuffle, ticket) {
    // Browsers do not hash on a page that is served by plain http. Such a page asks at a random moment.
    const rank = isSecureContext ? await roughRank(shuffle, ticket) : undefined;
    shuffled = { ticket, rank, askAt: now() + MS_PER_RANK * (rank ?? Math.random() * shuffle.tickets) };
  }

  /** @param {Queue} queue */
  function isDue(queue) {
    const sinceMs = now() - mine.askedAt;
    if (sinceMs < Math.min(SHORTEST_GAP_MS * 2 ** failures, LONGEST_BACKOFF_MS) * patience) return false;
    if (!mine.value || mine.changedInOtherTab()) return true;
    const { outcome, ticket, sku, rank, turnAfter } = mine.value;
    const item = itemOf(queue, sku);
    if (outcome === "ENTERED" && shuffled && shuffled.ticket === ticket)
      return now() >= shuffled.askAt || (item?.reached ?? 0) >= (shuffled.rank ?? Infinity);
    const mayRefresh = sinceMs >= refreshMs(queue) * patience;
    if (outcome !== "WAITING") return wasAway && mayRefresh;
    const then = atLastRead && itemOf(atLastRead, sku);
    if (!rank || !turnAfter || !item || !then) return true;
    return hasBeenPassed({ rank, turnAfter }, then, item) || (mayRefresh && (wasAway || item.dropped > then.dropped));
  }

  return {
    /** The ticket's rank by its hash, until the real one has been read. */
    roughRank: () => (shuffled?.ticket === mine.value?.ticket ? shuffled?.rank : undefined),

    /** With each reading of the document. @param {Queue} queue */
    async notice(queue) {
      const ticket = mine.value?.outcome === "ENTERED" ? mine.value.ticket : undefined;
      if (ticket && queue.shuffle && shuffled?.ticket !== ticket) await estimate(queue.shuffle, ticket);
      if (mine.reading.busy || !isDue(queue)) return;
      await mine.read();
      failures = mine.reading.error ? failures + 1 : 0;
      if (failures) return;
      atLastRead = queue;
      wasAway = false;
    },
  };
}
