import { money } from "../../core/format.js";
import { facts } from "../ui/layout.js";

/** @param {Statement | CartStatement} statement */
export function takings(statement) {
  const currencies = [{ ...statement.money, currency: statement.currency }, ...(statement.otherCurrencies ?? [])];
  const sum = (/** @type {keyof Takings} */ name) =>
    currencies.map((each) => money(each[name], each.currency)).join(" + ");
  const addsUp = statement.balanced ? "adds up" : "does not add up";
  return facts([
    ["Received", sum("received")],
    ["Kept", sum("kept")],
    ["Refunded", sum("refunded")],
    ["Refunds due", sum("refundsDue")],
    [
      "Statement",
      "closed" in statement ? `${statement.closed ? "Closed" : "Still open"}, and ${addsUp}` : `It ${addsUp}`,
    ],
  ]);
}
