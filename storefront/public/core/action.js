import { Complaint, Refusal } from "./http.js";
import { redraw } from "./screen.js";

/**
 * The one way to run what a person sets off. Work runs in the order of the taps, one piece at a time.
 *
 * The intent says what a tap is for, such as "remove MUG". A tap whose intent is already running or waiting joins that
 * work, so a double tap acts once. A tap with another intent waits for its turn, and is never dropped.
 * @param {() => void} [draw] shows the action's state; a dialog passes its own
 * @returns {Action}
 */
export function action(draw = redraw) {
  /** @type {Map<string, Promise<void>>} */
  const underWay = new Map();
  /** @type {Map<string, unknown>} */
  const errors = new Map();

  /** @type {(work: () => Promise<unknown>, intent: string, turn?: Promise<void>) => Promise<void>} */
  async function perform(work, intent, turn) {
    await turn;
    try {
      await work();
    } catch (error) {
      errors.set(intent, (state.error = error));
      if (![Refusal, Complaint, DOMException].some((expected) => error instanceof expected)) reportError(error);
    } finally {
      underWay.delete(intent);
      state.busy = underWay.size > 0;
      draw();
    }
  }

  /** @type {Action} */
  const state = {
    busy: false,
    busyWith: (intent) => underWay.has(intent),
    errorOf: (intent) => errors.get(intent),
    idle: async () => void (await Promise.all(underWay.values())),
    run(work, intent = "") {
      const done = underWay.get(intent) ?? perform(work, intent, [...underWay.values()].at(-1));
      underWay.set(intent, done);
      errors.delete(intent);
      Object.assign(state, { busy: true, error: undefined });
      draw();
      return done;
    },
  };
  return state;
}

const DOUBLE_TAP_MS = 500;
let lastTapAt = -Infinity;

// On a fast network the first tap's work is done before the second tap lands, perhaps on another button.
addEventListener(
  "click",
  (event) => {
    if (!(event.target instanceof Element && event.target.closest(".button, .chip"))) return;
    if (event.detail > 1 && event.timeStamp - lastTapAt < DOUBLE_TAP_MS) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      lastTapAt = event.timeStamp;
    }
  },
  { capture: true },
);
