// What the pages work out from a sale.
import { msUntil } from "../../core/clock.js";
import { t } from "../../core/language.js";
import { nameOf, sharedTitle } from "../../core/names.js";

/**
 * The state by the server's clock, which runs ahead of the last answer at the start and at the end.
 * @param {Sale} sale
 */
export function stateOf(sale) {
  if (msUntil(sale.endsAt) <= 0) return "ENDED";
  const state = sale.state === "SCHEDULED" && msUntil(sale.startsAt) <= 0 ? "OPEN" : sale.state;
  return state === "OPEN" && sale.drawAt && msUntil(sale.drawAt) <= 0 ? "CLOSED" : state;
}

/** Whether the sale has early access, and has not started for everyone yet. @param {Sale} sale */
export const membersGoFirst = (sale) =>
  Boolean(sale.earlyAccess) && msUntil(sale.startsAt) > 0 && stateOf(sale) !== "ENDED";

/** When the first unit can be sold. @param {Sale} sale */
export const firstSellsAt = ({ earlyAccess, startsAt }) => earlyAccess?.from ?? startsAt;

/** The sale as a member sees it: it starts when their early access does. @type {(sale: Sale) => Sale} */
export const forMember = (sale) => ({ ...sale, startsAt: firstSellsAt(sale) });

/** @param {Sale} sale */
export const queueHasOpened = ({ queueOpensAt }) => Boolean(queueOpensAt && msUntil(queueOpensAt) <= 0);

/** How often a sale's page reads the sale. @param {Sale} sale */
export function pollMs(sale) {
  if (stateOf(sale) === "ENDED") return 60_000;
  return stateOf(forMember(sale)) === "SCHEDULED" ? 5000 : 2000;
}

/**
 * What a countdown runs to, if to anything.
 * @param {Sale} sale
 */
export function nextMoment(sale) {
  if (stateOf(sale) === "ENDED") return undefined;
  if (sale.drawAt && msUntil(sale.startsAt) <= 0 && msUntil(sale.drawAt) > 0)
    return { label: t("draw.in"), at: sale.drawAt };
  return msUntil(sale.startsAt) > 0
    ? { label: t("sale.startsIn"), at: sale.startsAt }
    : { label: t("sale.endsIn"), at: sale.endsAt };
}

/**
 * A sale's items, product by product. The variants of a group are one product. Items with neither a group nor options
 * stay together, since their titles may show that they are sizes: "Runner, EU 41" and "Runner, EU 42".
 * @param {Sale} sale
 * @returns {{title: string, items: SaleItem[]}[]} the title is empty where the items share none
 */
export function productsOf({ items }) {
  const productOf = (/** @type {SaleItem} */ { group, options, title }) => group ?? (options ? title : "");
  return [...new Set(items.map(productOf))].map((product) => {
    const members = items.filter((item) => productOf(item) === product);
    return { title: sharedTitle(members.map((item) => item.title)), items: members };
  });
}

/** @param {Sale} sale */
export function namesOf(sale) {
  if (sale.items.length === 1) return { title: nameOf(sale.items[0]) };
  const [title, ...others] = productsOf(sale).flatMap(({ title, items }) => title || items.map((item) => item.title));
  return { title: others.length ? t("sale.andMore", { title, count: others.length }) : title };
}

/** @param {Sale} sale */
export const cheapest = ({ items }) => items.reduce((least, item) => (item.price < least.price ? item : least));
