// A promotion's fields, as a conflict shows them.
import { money } from "../../core/format.js";
import { compared } from "../conflict/fields.js";
import { t } from "../texts.js";
import { OFFERS } from "./offers.js";

/** An offer is one row, because each type has fields of its own. */
const OFFER = ["type", "minSubtotal", "percent", "maxDiscount", "amount", "repeat", "tiers", "buy", "get"];

/** @param {Promotion} promotion */
function offerOf(promotion) {
  const { type, minSubtotal } = promotion;
  const spend = minSubtotal ? t("fact", { label: t("offer.leastSpend"), value: money(minSubtotal) }) : "";
  return `${OFFERS[type]?.describe(promotion) ?? type}\n${spend}`.trim();
}

/** @param {Promotion} promotion */
function wayOf({ code, codesOnly }) {
  if (codesOnly) return t("promotion.codesOnly");
  return code ? t("fact", { label: t("promotion.code"), value: code }) : t("promotion.automatic");
}

/**
 * SKUs and categories are one row, and are not merged. If each admin removed one of two, the merged promotion would
 * name nothing, and so apply to everything.
 * @param {Promotion} promotion
 */
function scopeOf({ skus = [], categories = [] }) {
  const lines = [
    ...(skus.length ? [t("fact", { label: t("scope.skus"), value: skus.join(", ") })] : []),
    ...categories.map((value) => t("fact", { label: t("scope.category"), value })),
  ];
  return lines.join("\n") || t("scope.everything");
}

export const comparedFields = () => [
  compared.text("name", t("name")),
  compared.custom(OFFER, t("offer"), offerOf),
  compared.custom(["skus", "categories"], t("scope"), scopeOf),
  compared.custom(["code", "codesOnly"], t("promotion.way"), wayOf),
  compared.text("maxUses", t("promotion.maxUses")),
  compared.text("maxUsesPerBuyer", t("promotion.maxUsesPerBuyer")),
  compared.time("startsAt", t("starts")),
  compared.time("endsAt", t("ends")),
  compared.text("priority", t("promotion.priority")),
  compared.text("group", t("promotion.group")),
  compared.flag("stop", t("promotion.stop")),
];
