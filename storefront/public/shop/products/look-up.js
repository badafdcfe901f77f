// Titles, pictures and descriptions, for views that have only a SKU. They do without until these arrive, or if they never do.
import { isFinal, request, url } from "../../core/http.js";
import { nameOf } from "../../core/names.js";
import { resource } from "../../core/resource.js";
import { redraw } from "../../core/screen.js";
import { jittered } from "../../core/wait.js";

const MOST_KEPT = 2000;
const AFTER_FAILURE_MS = 3000;
/** @type {Map<string, Resource<any>>} */
const known = new Map();

/** @param {string} path */
function lookUp(path) {
  if (!known.has(path) && known.size < MOST_KEPT)
    known.set(
      path,
      resource(() => read(path)),
    );
  return known.get(path)?.value;
}

/** A look-up that got no answer is forgotten, so that a view which still needs it asks again. @param {string} path */
async function read(path) {
  try {
    return await request("GET", path);
  } catch (error) {
    if (!isFinal(error)) setTimeout(() => known.delete(path) && redraw(), jittered(AFTER_FAILURE_MS));
    throw error;
  }
}

/** @type {(sku: string) => Product | undefined} */
export const productOf = (sku) => lookUp(url`/products/${sku}`);

/** @type {(order: Order) => Sale | undefined} */
export const saleOf = ({ saleId }) => (saleId ? lookUp(url`/sales/${saleId}`) : undefined);

/** @type {(order: Order, sku: string) => {title: string, options?: Options, imageUrl?: string}} */
export const itemOf = (order, sku) =>
  (order.saleId ? saleOf(order)?.items.find((item) => item.sku === sku) : productOf(sku)) ?? { title: sku };

/**
 * The title and options as they were bought. An order from before titles were recorded gets today's.
 * @type {(order: Order, sku: string) => import("../../core/names.js").Named}
 */
export function asBought(order, sku) {
  const line = order.lines.find((each) => each.sku === sku);
  const { title, options } = line?.title ? { title: line.title, options: line.options } : itemOf(order, sku);
  return { title, options };
}

/** The same in one piece, such as "Air Max (42)". @type {(order: Order, sku: string) => string} */
export const titleOf = (order, sku) => nameOf(asBought(order, sku));
