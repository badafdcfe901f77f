// How the console's lists, pickers and forms find products.
import { toQuery } from "../../core/http.js";
import { resource } from "../../core/resource.js";
import { admin } from "../api.js";

/** @type {(signal: AbortSignal) => Resource<Category[]>} */
export const readCategories = (signal) => resource(async () => (await admin("GET", "/categories", { signal })).items);

/**
 * All pages of a list.
 * @param {string} path
 * @param {Record<string, string>} filters
 * @param {AbortSignal} [signal]
 * @returns {Promise<any[]>}
 */
export async function readAll(path, filters, signal) {
  const items = [];
  let cursor;
  do {
    /** @type {Listed<unknown>} */
    const page = await admin("GET", `${path}?${toQuery({ ...filters, limit: "1000", cursor })}`, { signal });
    items.push(...page.items);
    cursor = page.nextCursor;
  } while (cursor);
  return items;
}

/** The products of a group, in the order in which they were made. @type {(group: string, signal?: AbortSignal) => Promise<StockedProduct[]>} */
export const readVariants = (group, signal) => readAll("/products", { group, sort: "oldest" }, signal);
