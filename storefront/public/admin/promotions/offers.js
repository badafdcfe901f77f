// What differs between the types of promotion: their fields, how those are read, and how the offer is put in words.
import { money } from "../../core/format.js";
import { Complaint } from "../../core/http.js";
import { html, nothing, redraw } from "../../core/screen.js";
import { t } from "../texts.js";
import { changeButton } from "../ui/changes.js";
import { checkbox, countField, moneyField, toMoney, toNumber } from "../ui/inputs.js";
import { listed } from "../ui/layout.js";

const required = { required: true };
const MOST_TIERS = 100;

/**
 * @typedef {Partial<Promotion>} Draft
 * @typedef {object} Offer
 * @property {(draft: Draft) => unknown} fields
 * @property {(values: Record<string, string>) => object} read
 * @property {(promotion: Promotion) => string} describe
 */

/** @type {Record<string, Offer>} */
export const OFFERS = {
  PERCENT_OFF: {
    fields: (draft) =>
      html`${countField("percent", t("offer.percent"), draft.percent, { ...required, min: 0.01, step: "0.01" })}${moneyField("maxDiscount", t("offer.atMost"), draft.maxDiscount)}`,
    read: (values) => ({ percent: toNumber(values.percent), maxDiscount: toMoney(values.maxDiscount) }),
    describe: ({ percent = 0, maxDiscount }) =>
      t(maxDiscount ? "offer.percentCapped" : "offer.percentOff", { percent, most: money(maxDiscount ?? 0) }),
  },
  AMOUNT_OFF: {
    fields: (draft) =>
      html`${moneyField("amount", t("offer.amount"), draft.amount, required)}${checkbox("repeat", t("offer.repeat"), draft.repeat)}`,
    read(values) {
      if (values.repeat && !Number(values.minSubtotal)) {
        throw new Complaint(t("offer.repeatNeedsSpend"), "minSubtotal");
      }
      return { amount: toMoney(values.amount), repeat: "repeat" in values };
    },
    describe: ({ amount = 0, repeat, minSubtotal = 0 }) =>
      t(repeat ? "offer.amountOffEvery" : "offer.amountOff", { amount: money(amount), spend: money(minSubtotal) }),
  },
  TIERED: {
    fields: tiers,
    read: (values) => ({ tiers: toTiers(values) }),
    describe: ({ tiers = [] }) =>
      listed(tiers.map((tier) => t("offer.tier", { amount: money(tier.amount), spend: money(tier.minSubtotal) }))),
  },
  BUY_X_GET_Y: {
    fields: (draft) =>
      html`${countField("buy", t("offer.buy"), draft.buy, required)}${countField("get", t("offer.get"), draft.get, required)}`,
    read: (values) => ({ buy: toNumber(values.buy), get: toNumber(values.get) }),
    describe: ({ buy = 0, get = 0 }) => t("offer.buyGet", { buy, get }),
  },
  FREE_SHIPPING: {
    fields: () => nothing,
    read: () => ({}),
    describe: ({ minSubtotal }) =>
      minSubtotal ? t("offer.freeShippingFrom", { spend: money(minSubtotal) }) : t("offerType.FREE_SHIPPING"),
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
      throw new Complaint(t("offer.sameTier"), `spend${i}`);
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
  return html`${rows.map((tier, i) => html`<div class="wide fields">${moneyField(`spend${i}`, t("offer.tierSpend", { number: i + 1 }), tier.minSubtotal)}${moneyField(`save${i}`, t("offer.tierSave", { number: i + 1 }), tier.amount)}</div>`)}
    <div class="wide">${rows.length < MOST_TIERS ? changeButton(t("offer.addTier"), add) : nothing}</div>`;
}
