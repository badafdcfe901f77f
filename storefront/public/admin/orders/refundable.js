// What is left to refund of an order. Refunds that are due count like those that are done, and failed ones do not count.

/** @type {<T>(items: T[], amountOf: (item: T) => number) => number} */
export const sum = (items, amountOf) => items.reduce((total, item) => total + amountOf(item), 0);

/** The other refunds give back payments that never paid the order. @param {Order} order */
export const standingRefunds = ({ refunds = [] }) =>
  refunds.filter(({ reason, status }) => reason === "REQUESTED" && status !== "FAILED");

/** @param {Order} order */
export const moneyLeft = (order) => order.total - sum(standingRefunds(order), ({ amount }) => amount);

/** @type {(order: Order, line: OrderLine) => number} */
export const unitsRefunded = (order, line) =>
  sum(
    standingRefunds(order).flatMap(({ lines = [] }) => lines),
    ({ sku, quantity }) => (sku === line.sku ? quantity : 0),
  );

/** @type {(order: Order, line: OrderLine) => number} */
export const unitsLeft = (order, line) => line.quantity - unitsRefunded(order, line);

/**
 * What was paid for a line's first units, rounded down as the API does. Three units for 10.00 are 3.33, 6.66 and 10.00.
 * @type {(line: OrderLine, units: number) => number}
 */
const paidFor = ({ total, quantity }, units) => Number((BigInt(total) * BigInt(units)) / BigInt(quantity));

/** What was paid for the next units of a line to be refunded. @type {(order: Order, line: OrderLine, units: number) => number} */
export function shareOf(order, line, units) {
  const before = unitsRefunded(order, line);
  return paidFor(line, before + units) - paidFor(line, before);
}

/** What earlier refunds gave back over the price of their items. That may have been the shipping. @param {Order} order */
export const refundedBeyondItems = (order) =>
  order.total - moneyLeft(order) - sum(order.lines, (line) => paidFor(line, unitsRefunded(order, line)));

/**
 * Whether a refund has failed, and the buyer still lacks its money. A later refund of the same amount and the same
 * units counts as its replacement.
 * @type {(order: Order, refund: OrderRefund) => boolean}
 */
export function isStillOwed(order, refund) {
  const { id, status, reason, amount, lines = [] } = refund;
  if (status !== "FAILED") return false;
  if (reason !== "REQUESTED") return true;
  const all = order.refunds ?? [];
  const later = all.slice(all.findIndex((each) => each.id === id) + 1);
  const replaced = standingRefunds({ ...order, refunds: later }).some((each) => contentOf(each) === contentOf(refund));
  const fits = (/** @type {RefundLine} */ { sku, quantity }) =>
    order.lines.some((line) => line.sku === sku && quantity <= unitsLeft(order, line));
  return order.status === "PAID" && !replaced && amount <= moneyLeft(order) && lines.every(fits);
}

/** @param {OrderRefund} refund */
const contentOf = ({ amount, lines = [] }) =>
  [amount, ...lines.map(({ sku, quantity }) => `${quantity} ${sku}`).sort()].join();
