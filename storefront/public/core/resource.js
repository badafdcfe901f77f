import { Refusal } from "./http.js";
import { keepForBack } from "./place.js";
import { redraw } from "./screen.js";
import { jittered, repeat, sleep, untilVisible } from "./wait.js";

/**
 * Something read from the API. A reload that fails leaves the last value in place.
 * @template T
 * @param {(shown?: T) => Promise<T>} load
 * @param {string} [keptAs] a name under which the value outlasts a trip to another page and Back
 * @returns {Resource<T>}
 */
export function resource(load, keptAs) {
  let latest = 0;
  /** @type {Resource<T>} */
  const state = {
    set(value) {
      latest++;
      Object.assign(state, { value, error: undefined });
      redraw();
    },
    async reload() {
      const mine = ++latest;
      try {
        const value = await load(state.value);
        if (mine === latest) state.set(value);
      } catch (error) {
        if (mine === latest) state.error = error;
        redraw();
      }
    },
  };
  if (keptAs) keepForBack(keptAs, state);
  state.reload();
  return state;
}

/**
 * Reloads while the page is open and visible, one request at a time.
 * @param {Omit<Resource<unknown>, "set">} state
 * @param {AbortSignal} signal
 * @param {() => number} intervalMs
 */
export function poll(state, signal, intervalMs) {
  repeat(signal, async () => {
    const retryAfterMs = state.error instanceof Refusal ? state.error.retryAfterMs : 0;
    await sleep(jittered(Math.max(intervalMs(), retryAfterMs)), signal);
    await untilVisible(signal);
    // A slow first answer must not be overtaken for ever.
    if (state.value !== undefined || state.error) await state.reload();
  });
}
