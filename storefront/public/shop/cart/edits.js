// The shopper's edits of the cart. They show at once, and are sent one after the other.
import { freshToken, session } from "../../account/session.js";
import { action } from "../../core/action.js";
import { url } from "../../core/http.js";
import { sentence } from "../../core/language.js";
import { toast } from "../../ui/toast.js";
import { addUnits, cartCall, forgetAdditions } from "./cart.js";
import { lineOf, observe, titleIn } from "./changes.js";

/** @typedef {Partial<Pick<CartLine, "quantity" | "selected">>} Edit */
/** @typedef {ReturnType<typeof cartEdits>} Edits */

/**
 * @param {Resource<Cart>} cart
 * @param {AbortSignal} signal
 */
export function cartEdits(cart, signal) {
  const buyer = session()?.id;
  const editing = action();
  /** What has been asked for, and not yet answered. @type {Map<string, Edit>} */
  const wanted = new Map();
  /** The lines that can be put back. @type {Map<string, CartLine>} */
  const removed = new Map();
  /** The SKUs in the order in which they first showed, so that no line moves under a finger. @type {Set<string>} */
  const places = new Set();
  /** The intent of each line's latest tap. @type {Map<string, string>} */
  const lastTaps = new Map();
  /** The errors that a checkout has stopped for. */
  const stoppedFor = new Set();
  let lastHeard = 0;

  /** @type {(kind: string, sku: string, work: () => Promise<unknown>) => void} */
  function tap(kind, sku, work) {
    lastTaps.set(sku, `${kind} ${sku}`);
    editing.run(work, `${kind} ${sku}`);
  }

  /**
   * @param {() => Promise<Cart>} request
   * @param {string} [sku] of the line that it edits
   */
  async function send(request, sku) {
    try {
      // An account whose session has ended must not go on as a guest.
      if (buyer) await freshToken();
      const answer = await request();
      observe(answer, sku ? [sku] : []);
      cart.set(answer);
    } catch (error) {
      if (signal.aborted) toast(sentence(error, titleIn(cart.value, sku)));
      throw error;
    }
  }

  /** Taps that come while a line's edit is under way are sent as one more edit. @type {(sku: string, edit: Edit) => void} */
  function change(sku, edit) {
    wanted.set(sku, { ...wanted.get(sku), ...edit });
    tap("change", sku, async () => {
      try {
        for (let body; body !== wanted.get(sku);) {
          const latest = (body = wanted.get(sku));
          await send(() => cartCall("PATCH", url`/cart/items/${sku}`, { body: latest }), sku).catch((error) => {
            // The refusal of a wish that a newer one has replaced does not count.
            if (latest === wanted.get(sku)) throw error;
          });
        }
      } finally {
        wanted.delete(sku);
      }
    });
  }

  /** @param {CartLine} line */
  function remove(line) {
    const { sku } = line;
    removed.set(sku, line);
    forgetAdditions();
    tap("remove", sku, async () => {
      await send(() => cartCall("DELETE", url`/cart/items/${sku}`), sku).catch((error) => {
        removed.delete(sku);
        throw error;
      });
    });
  }

  /** @param {CartLine} line */
  const undo = ({ sku, quantity, available, selected }) =>
    tap("undo", sku, async () => {
      if (!removed.has(sku)) return;
      await send(() => addUnits(sku, Math.min(quantity, available || quantity)), sku);
      removed.delete(sku);
      if (!selected) change(sku, { selected });
    });

  /** Takes a cart from the stream. That can overtake an edit's answer, so it waits for the edits. @param {Cart} next */
  async function heard(next) {
    const mine = ++lastHeard;
    while (editing.busy) await editing.idle();
    if (mine !== lastHeard || signal.aborted || buyer !== session()?.id) return;
    if (next.version < (cart.value?.version ?? 0)) return;
    next.lines.forEach((line) => removed.delete(line.sku));
    observe(next);
    cart.set(next);
  }

  /** The lines as the shopper wants them, the removed ones included. @param {Cart} current */
  function lines(current) {
    current.lines.forEach((line) => places.add(line.sku));
    return [...places].flatMap((sku) => {
      const line = removed.get(sku) ?? lineOf(current, sku);
      return line ? { ...line, ...wanted.get(sku) } : [];
    });
  }

  /** Whether an edit has failed since the last call. A typed quantity can fail between a press and its click. */
  function takeFailures() {
    const errors = [editing.error, ...[...lastTaps.values()].map(editing.errorOf)];
    const fresh = errors.filter((error) => error && !stoppedFor.has(error));
    fresh.forEach((error) => stoppedFor.add(error));
    return fresh.length > 0;
  }

  return {
    editing,
    send,
    change,
    remove,
    undo,
    heard,
    lines,
    takeFailures,
    isRemoved: (/** @type {string} */ sku) => removed.has(sku),
    errorOf: (/** @type {string} */ sku) => editing.errorOf(lastTaps.get(sku) ?? ""),
  };
}
