import { action } from "./action.js";
import { toQuery } from "./http.js";
import { resource } from "./resource.js";

const PAGE = 48;
const LARGEST_PAGE = 1000;

/**
 * @template T
 * @typedef {Resource<Listed<T>> & {more: () => void, adding: Action}} Listing
 */

/**
 * A list that grows by a page when asked. A reload covers what has been shown.
 * @param {(query: URLSearchParams) => Promise<Listed<any>>} read
 * @param {Record<string, string | null>} [filters] empty ones are left out
 * @param {string} [keptAs] a name under which the list outlasts a trip to another page and Back
 * @returns {Listing<any>}
 */
export function listing(read, filters = {}, keptAs) {
  /** @type {(start: Listed<any>, limit: number) => Promise<Listed<any>>} */
  async function extended({ items, nextCursor: cursor }, limit) {
    const next = await read(toQuery({ ...filters, limit: String(limit), cursor }));
    return { items: [...items, ...next.items], nextCursor: next.nextCursor };
  }
  /** @type {Resource<Listed<any>>} */
  const list = resource(async (shown) => {
    const count = shown?.items.length || PAGE;
    /** @type {Listed<any>} */
    let all = { items: [], nextCursor: null };
    do {
      const pages = Math.ceil((count - all.items.length) / PAGE);
      all = await extended(all, Math.min(pages * PAGE, LARGEST_PAGE));
    } while (shown?.items.length && all.nextCursor && all.items.length < count);
    return all;
  }, keptAs);
  const adding = action();
  const more = () => adding.run(async () => list.value?.nextCursor && list.set(await extended(list.value, PAGE)));
  return Object.assign(list, { more, adding });
}
