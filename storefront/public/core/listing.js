import { action } from "./action.js";
import { resource } from "./resource.js";

const PAGE = 48;
const LARGEST_PAGE = 1000;

/**
 * @template T
 * @typedef {Resource<Listed<T>> & {more: () => void, adding: Action}} Listing
 */

/**
 * A list that grows by a page when asked. A reload covers what has been shown, up to the API's largest page.
 * @param {(query: URLSearchParams) => Promise<Listed<any>>} read
 * @param {Record<string, string | null>} [filters] empty ones are left out
 * @returns {Listing<any>}
 */
export function listing(read, filters = {}) {
  let limit = PAGE;
  /** @param {Record<string, string | null>} paging */
  const page = (paging) => {
    const query = new URLSearchParams();
    Object.entries({ ...filters, ...paging }).forEach(([name, value]) => value && query.set(name, value));
    return read(query);
  };
  const list = resource(() => page({ limit: String(limit) }));
  const adding = action();
  const more = () =>
    adding.run(async () => {
      const shown = list.value;
      if (!shown) return;
      const next = await page({ limit: String(PAGE), cursor: shown.nextCursor });
      limit = Math.min(limit + PAGE, LARGEST_PAGE);
      list.set({ items: [...shown.items, ...next.items], nextCursor: next.nextCursor });
    });
  return Object.assign(list, { more, adding });
}
