// Makes products with their first stock. That takes two requests for each, and any of them can fail or lose its answer.
// Running it again finishes the work: it adds no stock twice, and replaces no product that it has not made itself.
import { Complaint, isFinal, newKey, url } from "../../core/http.js";
import { redraw } from "../../core/screen.js";
import { admin, unlessMissing } from "../api.js";
import { editable } from "../editable.js";
import { t } from "../texts.js";

const SKU = /^(?!\.+$)[\w.-]{1,64}$/;

/** `field` is the name of the form's control with the SKU. @typedef {{sku: string, draft: ProductDraft, units: number, field: string}} Wanted */

/**
 * What has become of one product.
 * @typedef {object} Progress
 * @property {boolean} begun it may be stored, so the form must not change its SKU
 * @property {string} [stored] the draft that is known to be stored
 * @property {{delta: number, reason: string}} [delivery] it may have been counted, so it is only ever repeated as it is
 * @property {boolean} [finished]
 */

/** @type {(sku: string, field: string) => void} */
export function requireSku(sku, field) {
  if (!SKU.test(sku)) throw new Complaint(t("product.badSku"), field);
}

/** "Air Max 90" gives "air-max-90". A text without Latin letters or digits gives "". @param {string} text */
export const toSkuPart = (text) =>
  text
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .match(/[a-z0-9]+(\.[0-9]+)?/g)
    ?.join("-") ?? "";

/** @param {AbortSignal} signal */
export function productMaker(signal) {
  const products = editable("/products", signal, {});
  const occasion = newKey();
  /** @type {Map<string, Progress>} */
  const progress = new Map();
  const isBegun = (/** @type {string} */ sku) => Boolean(progress.get(sku)?.begun);
  const taken = (/** @type {Wanted} */ { field }) => new Complaint(t("product.skuTaken"), field);

  /** Finds what would stop the work half-way, before anything is written. @param {Wanted[]} wanted */
  async function check(wanted) {
    wanted.forEach(({ sku, field }, i) => {
      requireSku(sku, field);
      if (wanted.findIndex((each) => each.sku === sku) < i) throw new Complaint(t("product.skuTwice"), field);
    });
    const stored = await Promise.all(
      wanted.map(({ sku }) => !isBegun(sku) && admin("GET", url`/products/${sku}`).catch(unlessMissing)),
    );
    const clash = wanted.find((_, i) => stored[i]);
    if (clash) throw taken(clash);
  }

  /** @type {(product: Wanted, state: Progress) => Promise<void>} */
  async function store(product, state) {
    const draft = JSON.stringify(product.draft);
    if (state.stored === draft) return;
    const begunBefore = state.begun;
    Object.assign(state, { begun: true, finished: false });
    try {
      await products.create(url`/products/${product.sku}`, product.draft, taken(product));
      state.stored = draft;
    } catch (error) {
      if (error instanceof Complaint) state.begun = Boolean(state.stored);
      else if (isFinal(error)) state.begun = begunBefore;
      throw error;
    }
  }

  /** @type {(product: Wanted, state: Progress) => Promise<void>} */
  async function stock({ sku, units }, state) {
    if (units) state.delivery ??= { delta: units, reason: t("stock.first") };
    if (state.delivery && !state.finished) {
      await admin("POST", url`/products/${sku}/adjustments`, { body: state.delivery, key: `${occasion}-${sku}` });
    }
    state.finished = true;
  }

  return {
    isBegun,
    hasBegun: () => [...progress.keys()].some(isBegun),
    isStocked: (/** @type {string} */ sku) => Boolean(progress.get(sku)?.delivery ?? progress.get(sku)?.finished),
    finishedCount: () => [...progress.values()].filter(({ finished }) => finished).length,

    /** One after another, because the shop shows sizes in the order in which they were made. @param {Wanted[]} wanted */
    async make(wanted) {
      await check(wanted);
      for (const product of wanted) {
        const state = progress.get(product.sku) ?? { begun: false };
        progress.set(product.sku, state);
        await store(product, state);
        await stock(product, state);
        redraw();
      }
    },
  };
}
