// Names what has changed in the cart since the shopper last saw it, other than by their own hand on this page.
import { session } from "../../account/session.js";
import { money } from "../../core/format.js";
import { t } from "../../core/language.js";
import { nameOf } from "../../core/names.js";
import { html, nothing, redraw } from "../../core/screen.js";
import { keep, recall } from "../../core/storage.js";

const MOST_LISTED = 20;
const STORED_AS = "cart";
/** Why a promotion stops applying through no edit of the cart. */
const LAPSED = ["ENDED", "EXHAUSTED", "BUYER_LIMIT_REACHED"];

/** @typedef {{text: TextKey, values?: Record<string, string | number>, amounts?: Record<string, number>}} Change */

/**
 * Each tab remembers what it has shown. A new tab starts from what the browser showed last.
 * @type {{owner?: string, cart?: Cart, changes: Change[]}}
 */
let seen = recall(STORED_AS) ?? { changes: [] };

/** @param {Partial<typeof seen>} news */
function remember(news) {
  keep(STORED_AS, (seen = { ...seen, ...news }));
  redraw();
}

/** @param {...Change} changes */
export const tell = (...changes) => remember({ changes: [...seen.changes, ...changes].slice(-MOST_LISTED) });

/** The shopper has read the notice. */
export const dismissChanges = () => remember({ changes: [] });

/**
 * A notice that was shown goes when its page is left.
 * @param {AbortSignal} signal of that page
 * @param {() => boolean} wasShown
 */
export const dismissOnLeaving = (signal, wasShown) =>
  signal.addEventListener("abort", () => wasShown() && hasChanges() && dismissChanges());

/** After an order, whose lines leave the cart. */
export const forgetCart = () => remember({ cart: undefined, changes: [] });

export const hasChanges = () => seen.changes.length > 0 && seen.owner === session()?.id;

/**
 * Called with each cart or quote that the shopper is shown.
 * @param {Cart} after
 * @param {string[]} [edited] if it answers the shopper's own edit: the SKUs of the lines that this was about
 */
export function observe(after, edited) {
  const before = seen.cart;
  if (seen.owner !== session()?.id) {
    // Someone has signed in or out, so these are other lines. Their prices can still be compared.
    return remember({ owner: session()?.id, cart: after, changes: before ? prices(before, after) : [] });
  }
  remember({ cart: after });
  if (!before) return;
  const changes = [...lines(before, after, edited), ...prices(before, after), ...promotions(before, after, !edited)];
  const [from, to] = [goodsTotal(before), goodsTotal(after)];
  if (!changes.length && !edited && from !== to) changes.push({ text: "change.total", amounts: { from, to } });
  tell(...changes);
}

/** @param {Cart} cart */
const goodsTotal = (cart) => cart.lines.reduce((sum, line) => sum + (line.selected ? line.total : 0), 0);

/** @type {(cart: Cart, sku: string) => CartLine | undefined} */
export const lineOf = (cart, sku) => cart.lines.find((line) => line.sku === sku);

/** A line's title with its options. It is empty if the cart lacks that line. @type {(cart: Cart | undefined, sku?: string) => string} */
export function titleIn(cart, sku = "") {
  const line = cart && lineOf(cart, sku);
  return line ? nameOf(line) : "";
}

/** @type {(before: Cart, after: Cart, edited?: string[]) => Change[]} */
function lines(before, after, edited = []) {
  /** @type {Change[]} */
  const changes = [];
  for (const { sku } of before.lines) {
    if (!edited.includes(sku) && !lineOf(after, sku))
      changes.push({ text: "change.removed", values: { title: titleIn(before, sku) } });
  }
  for (const { sku, quantity, selected } of after.lines.filter((line) => !edited.includes(line.sku))) {
    const old = lineOf(before, sku);
    const values = { title: titleIn(after, sku), from: old?.quantity ?? 0, to: quantity };
    if (values.from !== values.to) changes.push({ text: old ? "change.quantity" : "change.added", values });
    if (old && old.selected !== selected)
      changes.push({ text: selected ? "change.selected" : "change.unselected", values });
  }
  return changes;
}

/** @type {(before: Cart, after: Cart) => Change[]} */
const prices = (before, after) =>
  after.lines.flatMap(({ sku, unitPrice: to }) => {
    const from = lineOf(before, sku)?.unitPrice ?? to;
    return from === to ? [] : [{ text: "change.price", values: { title: titleIn(after, sku) }, amounts: { from, to } }];
  });

/**
 * A promotion that comes or goes with the shopper's own edit is no news. Nor is free shipping that does so with an address.
 * @type {(before: Cart, after: Cart, unasked: boolean) => Change[]}
 */
function promotions(before, after, unasked) {
  if (!after.lines.some((line) => line.selected)) return [];
  const onlyIn = (/** @type {Cart} */ one, /** @type {Cart} */ other) =>
    one.promotions.filter(({ id }) => !other.promotions.some((each) => each.id === id));
  const isNews = (/** @type {AppliedPromotion} */ { freeShipping }) => unasked && !freeShipping;
  const hasLapsed = (/** @type {AppliedPromotion} */ { id, code }) => {
    const missed = after.notApplied.find((each) => each.id === id);
    return missed ? LAPSED.includes(missed.reason) : !code || after.coupons.includes(code);
  };
  const gone = onlyIn(before, after).filter((each) => isNews(each) || hasLapsed(each));
  const come = onlyIn(after, before).filter(isNews);
  return [...gone, ...come].map((each) => ({
    text: gone.includes(each) ? "change.gone" : "change.new",
    values: { name: each.name },
  }));
}

/** @param {Change} change */
function worded({ text, values, amounts = {} }) {
  const inMoney = Object.entries(amounts).map(([name, amount]) => [name, money(amount)]);
  return t(text, { ...values, ...Object.fromEntries(inMoney) });
}

export const changesNotice = () =>
  hasChanges()
    ? html`<div class="notice warn changes" role="alert">
        <b>${t("change.title")}</b>
        <ul class="bullets">${seen.changes.map((change) => html`<li>${worded(change)}</li>`)}</ul>
        <button class="button" @click=${dismissChanges}>${t("change.read")}</button>
      </div>`
    : nothing;
