import { url } from "../../core/http.js";
import { html, nothing } from "../../core/screen.js";
import { empty } from "../../ui/states.js";
import { adminList } from "../api.js";
import { changeLink } from "../ui/changes.js";
import { count, counted, header, listTable } from "../ui/layout.js";
import { OFFERS } from "./offers.js";
import { stateOf, unknownSkusWarning } from "./state.js";

/** @param {Visit} visit */
export function open({ signal }) {
  const promotions = adminList("/promotions", signal);
  return {
    title: () => "Promotions",
    view: () => html`${header("Promotions", changeLink("New promotion", "/new-promotion", "primary"))}
    ${listTable(
      promotions,
      empty("tag", "No promotions yet", "Promotions and coupons apply to carts, never to flash sales."),
      [
        ["Promotion", name, "lead"],
        ["Applies to", (promotion) => html`${scope(promotion)}${unknownSkusWarning(promotion)}`, "name"],
        ["Coupon", coupon],
        ["State", stateOf],
        ["Uses", ({ uses, maxUses }) => count(uses) + (maxUses ? ` of ${count(maxUses)}` : ""), "number"],
      ],
    )}`,
  };
}

/** @param {Promotion} promotion */
const name = (promotion) =>
  html`<a href=${url`#/promotions/${promotion.id}`}>${promotion.name}</a><p class="muted small">${OFFERS[promotion.type]?.describe(promotion)}</p>`;

/** @param {Promotion} promotion */
const scope = ({ skus = [], categories = [] }) =>
  [...(skus.length > 1 ? [`${skus.length} products`] : skus), ...categories].join(", ") || "Everything";

/** @param {Promotion} promotion */
function coupon({ code, codesOnly, codes = 0 }) {
  if (!code && !codesOnly) return "Automatic";
  return html`${code ? html`<code>${code}</code>` : nothing} ${codes || codesOnly ? counted(codes, "single-use code") : nothing}`;
}
