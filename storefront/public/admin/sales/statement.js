import { money } from "../../core/format.js";
import { t } from "../texts.js";
import { facts } from "../ui/layout.js";

/** @param {Statement | CartStatement} statement */
export function takings(statement) {
  const currencies = [{ ...statement.money, currency: statement.currency }, ...(statement.otherCurrencies ?? [])];
  const sum = (/** @type {keyof Takings} */ name) =>
    currencies.map((each) => money(each[name], each.currency)).join(" + ");
  const state = "closed" in statement ? (statement.closed ? "closed" : "open") : "carts";
  return facts([
    [t("statement.received"), sum("received")],
    [t("statement.kept"), sum("kept")],
    [t("statement.refunded"), sum("refunded")],
    [t("statement.refundsDue"), sum("refundsDue")],
    [t("statement"), t(`statement.${state}.${statement.balanced ? "right" : "wrong"}`)],
  ]);
}
