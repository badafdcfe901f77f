// Back leads to the place that was left: the same lists, as far as they were loaded, and the same scroll position.
import { newKey } from "./http.js";

/** @typedef {{id: string, scrollY?: number, kept: Map<string, Resource<any>>}} Place */

const MOST_PLACES = 20;
/** The places that were left, by the id in their entry of the browser's history. @type {Map<string, Place>} */
const left = new Map();
/** @type {Place} */
let current = { id: newKey(), kept: new Map() };
/** What the open page kept when it was last left. @type {Place["kept"]} */
let earlier = new Map();

const markEntry = () => history.replaceState(current.id, "");

history.scrollRestoration = "manual";
// A link to the page that is already open takes the mark off its entry.
addEventListener("click", () => history.state ?? markEntry(), { capture: true });

/**
 * Called before a page opens.
 * @returns {number} how far to scroll once it shows
 */
export function changePlace() {
  if (current.kept.size) left.set(current.id, { ...current, scrollY });
  const known = left.get(history.state);
  left.delete(history.state);
  if (left.size > MOST_PLACES) left.delete([...left.keys()][0]);
  earlier = known?.kept ?? new Map();
  current = { id: newKey(), kept: new Map() };
  markEntry();
  return known?.scrollY ?? 0;
}

/** One person's lists must not show to the next. */
export function forgetPlaces() {
  left.clear();
  current.kept.clear();
}

/**
 * Keeps what a page has read. After Back, `state` starts with the value that it had, so nothing waits for the network.
 * @param {string} name tells it from what else the page keeps
 * @param {Resource<any>} state
 */
export function keepForBack(name, state) {
  state.value = earlier.get(name)?.value;
  earlier.delete(name);
  current.kept.set(name, state);
}

/** Puts a choice into the URL. It adds no entry to the history, and does not open the page again. @param {string} path */
export const replaceHere = (path) => history.replaceState(current.id, "", `#${path}`);
