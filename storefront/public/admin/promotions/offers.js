// What differs between the types of promotion: their fields, how those are read, and how the offer is put in words.
import { money } from "../../core/format.js";
import { Complaint } from "../../core/http.js";
import { t } from "../../core/language.js";
import { html, nothing, redraw } from "../../core/screen.js";
import { changeButton } from "../ui/changes.js";
import { checkbox, countField, moneyField, toMoney, toNumber } from "../ui/inputs.js";

const required = { required: true };
const MOST_TIERS = 100;

/**
 * @typedef {Partial<Promotion>} Draft
 * @typedef {object} Offer
 * @property {string} name
 * @property {(draft: Draft) => unknown} fields
 * @property {(values: Record<string, string>) => object} read
 * @property {(promotion: Promotion) => string} describe
 */

/** @type {Record<string, Offer>} */
export const OFFERS = {
  PERCENT_OFF: {
    name: "Percentage off",
    fields: (draft) =>
      html`${countField("percent", "Percent", draft.percent, { ...required, min: 0.01, step: "0.01" })}${moneyField("maxDiscount", "At most", draft.maxDiscount)}`,
    read: (values) => ({ percent: toNumber(values.percent), maxDiscount: toMoney(values.maxDiscount) }),
    describe: ({ percent, maxDiscount }) => `${percent}% off${maxDiscount ? `, at most ${money(maxDiscount)}` : ""}`,
  },
  AMOUNT_OFF: {
    name: "Amount off",
    fields: (draft) =>
      html`${moneyField("amount", "Amount", draft.amount, required)}${checkbox("repeat", "Once for every least spend", draft.repeat)}`,
    read(values) {
      if (values.repeat && !Number(values.minSubtotal)) {
        throw new Complaint("Say for how much spent the amount is taken off each time.", "minSubtotal");
      }
      return { amount: toMoney(values.amount), repeat: "repeat" in values };
    },
    describe: ({ amount = 0, repeat, minSubtotal = 0 }) =>
      `${money(amount)} off${repeat ? ` every ${money(minSubtotal)}` : ""}`,
  },
  TIERED: {
    name: "Spend more, save more",
    fields: tiers,
    read: (values) => ({ tiers: toTiers(values) }),
    describe: ({ tiers = [] }) =>
      tiers.map((tier) => `${money(tier.amount)} off ${money(tier.minSubtotal)}`).join(", "),
  },
  BUY_X_GET_Y: {
    name: "Buy some, get some free",
    fields: (draft) =>
      html`${countField("buy", "Units to buy", draft.buy, required)}${countField("get", "Units free", draft.get, required)}`,
    read: (values) => ({ buy: toNumber(values.buy), get: toNumber(values.get) }),
    describe: ({ buy, get }) => `Buy ${buy}, get ${get} free`,
  },
  FREE_SHIPPING: {
    name: "Free shipping",
    fields: () => nothing,
    read: () => ({}),
    describe: ({ minSubtotal }) => `Free shipping${minSubtotal ? ` from ${money(minSubtotal)}` : ""}`,
  },
};

/**
 * A tier that is left blank is dropped. The API would then count the rows differently, so they are checked here.
 * @param {Record<string, string>} values
 */
function toTiers(values) {
  /** @type {{minSubtotal: number, amount: number}[]} */
  const read = [];
  for (let i = 0; i < MOST_TIERS; i++) {
    const [minSubtotal, amount] = [toMoney(values[`spend${i}`]), toMoney(values[`save${i}`])];
    if (minSubtotal === undefined && amount === undefined) continue;
    if (minSubtotal === undefined) throw new Complaint(t("field.required"), `spend${i}`);
    if (!amount)
      throw new Complaint(t(amount === 0 ? "field.atLeast" : "field.required", { limit: money(1) }), `save${i}`);
    if (read.some((tier) => tier.minSubtotal === minSubtotal)) {
      throw new Complaint("Another tier starts at this amount.", `spend${i}`);
    }
    read.push({ minSubtotal, amount });
  }
  if (!read.length) throw new Complaint(t("field.required"), "spend0");
  return read;
}

/** @param {Draft} draft */
function tiers(draft) {
  /** @type {{minSubtotal?: number, amount?: number}[]} */
  const rows = (draft.tiers ??= []);
  if (!rows.length) rows.push({}, {});
  const add = () => {
    rows.push({});
    redraw();
  };
  return html`${rows.map((tier, i) => html`<div class="wide fields">${moneyField(`spend${i}`, `Tier ${i + 1}: spend`, tier.minSubtotal)}${moneyField(`save${i}`, `Tier ${i + 1}: save`, tier.amount)}</div>`)}
    <div class="wide">${rows.length < MOST_TIERS ? changeButton("Add a tier", add) : nothing}</div>`;
}
