// What is charged, line by line. The review before an order and the order itself look alike.
import { money } from "../../core/format.js";
import { t, textFor } from "../../core/language.js";
import { html, nothing } from "../../core/screen.js";
import { picture } from "../../ui/picture.js";
import { optionsLine } from "../products/choices.js";
import { asBought, itemOf } from "../products/look-up.js";

/** @typedef {{lines: OrderLine[], promotions?: AppliedPromotion[], charges?: Charge[], total: number, currency?: string}} Bill */

/** @type {<T>(items: T[], amountOf: (item: T) => number) => number} */
const sum = (items, amountOf) => items.reduce((total, item) => total + amountOf(item), 0);

/** @type {(line: OrderLine & {imageUrl?: string}, note: unknown, currency?: string) => unknown} */
export const billedLine = (line, note, currency) => html`<li class="billed">
  <div class="item">
    ${picture(line.imageUrl)}
    <div><b>${line.title}</b>${optionsLine(line)}<p class="muted small">${line.quantity} × ${money(line.unitPrice, currency)}</p></div>
    <span>${money(line.total + line.discount, currency)}</span>
  </div>
  ${note}
</li>`;

/**
 * The rows add up to the total. So a fee that a promotion has waived is shown, and then taken off.
 * @param {Bill} bill
 * @param {string} [withoutFee] what to say about shipping if no fee is known
 */
export function sums({ lines, promotions = [], charges = [], total, currency }, withoutFee) {
  const amount = (/** @type {number} */ minorUnits) => money(minorUnits, currency);
  /** @type {(label: unknown, value: string, style?: string) => unknown} */
  const row = (label, value, style = "") => html`<div class=${style}><dt>${label}</dt><dd>${value}</dd></div>`;
  const saving = (/** @type {AppliedPromotion} */ { name, code, amount: saved }) =>
    row(
      html`${name}${code ? html` <code>${code}</code>` : nothing}`,
      saved ? `−${amount(saved)}` : t("shipping.waived"),
      "saved",
    );

  const onGoods = promotions.filter((each) => !each.freeShipping);
  const onShipping = promotions.filter((each) => each.freeShipping);
  const shipping = charges.filter(({ type }) => type === "SHIPPING");
  const fee = sum([...shipping, ...onShipping], (each) => each.amount);
  // An order from before promotions were recorded has only its lines' discounts.
  const unnamed = sum(lines, (line) => line.discount) - sum(onGoods, (each) => each.amount);
  return html`<dl class="sums" aria-live="polite">
    ${row(t("subtotal"), amount(sum(lines, (line) => line.total + line.discount)))} ${onGoods.map(saving)}
    ${unnamed > 0 ? row(t("discount"), `−${amount(unnamed)}`, "saved") : nothing}
    ${fee || withoutFee ? row(t("charge.SHIPPING"), fee ? amount(fee) : String(withoutFee)) : nothing} ${onShipping.map(saving)}
    ${charges.filter((each) => !shipping.includes(each)).map((each) => row(textFor("charge", each.type) ?? each.type, amount(each.amount)))}
    ${row(t("total"), amount(total), "total")}
  </dl>`;
}

/**
 * @param {Order} order
 * @param {(line: OrderLine) => unknown} [note] shown under each line
 * @param {string} [withoutFee]
 */
export function receipt(order, note = () => nothing, withoutFee = order.shippingAddress && t("shipping.free")) {
  const shown = (/** @type {OrderLine} */ line) => ({
    ...line,
    ...asBought(order, line.sku),
    imageUrl: itemOf(order, line.sku).imageUrl,
  });
  return html`<section class="card panel stack">
    <h2>${t("summary")}</h2>
    <ul class="stack">${order.lines.map((line) => billedLine(shown(line), note(line), order.currency))}</ul>
    ${sums(order, withoutFee)}
    <p class="muted small">${t("order.number")} <code class="whole">${order.id}</code></p>
  </section>`;
}
