// Idempotency keys. A person who repeats a request after a lost answer sends the same key, also after a reload.
import { session } from "../account/session.js";
import { now } from "./clock.js";
import { isFinal, newKey } from "./http.js";
import { keep, recall } from "./storage.js";

const STORED_AS = "unanswered";
const KEPT_MS = 3_600_000;
const MOST_KEPT = 50;

/** @typedef {{person?: string, intent: string, key: string, at: number}} Unanswered */

/** @returns {Unanswered[]} */
const unanswered = () => (recall(STORED_AS) ?? []).filter((/** @type {Unanswered} */ { at }) => now() - at < KEPT_MS);

/** @param {(each: Unanswered) => boolean} isSettled */
const forget = (isSettled) =>
  keep(
    STORED_AS,
    unanswered().filter((each) => !isSettled(each)),
  );

/**
 * Sends a request that takes effect once, however often it is asked for before an answer comes.
 * @template T
 * @param {string} intent all that makes two requests the same, such as "add 2 MUG"
 * @param {(key: string) => Promise<T>} send
 */
export async function once(intent, send) {
  const person = session()?.id;
  const earlier = unanswered().find((each) => each.person === person && each.intent === intent);
  const key = earlier?.key ?? newKey();
  if (!earlier) keep(STORED_AS, [...unanswered(), { person, intent, key, at: now() }].slice(-MOST_KEPT));
  try {
    const answer = await send(key);
    forget((each) => each.key === key);
    return answer;
  } catch (error) {
    if (isFinal(error)) forget((each) => each.key === key);
    throw error;
  }
}

/**
 * For when the person has seen what became of these requests. From then on, the same tap is a new wish.
 * @param {string} start of their intents
 */
export const forgetUnanswered = (start) => forget(({ intent }) => intent.startsWith(start));
