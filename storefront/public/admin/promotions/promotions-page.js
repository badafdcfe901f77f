import { url } from "../../core/http.js";
import { html, nothing } from "../../core/screen.js";
import { empty } from "../../ui/states.js";
import { adminList } from "../api.js";
import { t } from "../texts.js";
import { changeLink } from "../ui/changes.js";
import { count, header, listed, listTable } from "../ui/layout.js";
import { OFFERS } from "./offers.js";
import { stateOf, unknownSkusWarning } from "./state.js";

/** @param {Visit} visit */
export function open({ signal }) {
  const promotions = adminList("/promotions", signal);
  return {
    title: () => t("promotions"),
    view: () => html`${header(t("promotions"), changeLink(t("promotion.new"), "/new-promotion", "primary"))}
    ${listTable(promotions, empty("tag", t("promotions.none"), t("promotions.noneText")), [
      [t("promotion"), name, "lead"],
      [t("promotions.scope"), (promotion) => html`${scope(promotion)}${unknownSkusWarning(promotion)}`, "name"],
      [t("promotions.coupon"), coupon],
      [t("state"), stateOf],
      [
        t("promotions.uses"),
        ({ uses, maxUses }) => (maxUses ? t("promotions.usesOf", { uses, most: maxUses }) : count(uses)),
        "number",
      ],
    ])}`,
  };
}

/** @param {Promotion} promotion */
const name = (promotion) =>
  html`<a href=${url`#/promotions/${promotion.id}`}>${promotion.name}</a><p class="muted small">${OFFERS[promotion.type]?.describe(promotion)}</p>`;

/** @param {Promotion} promotion */
const scope = ({ skus = [], categories = [] }) =>
  listed([...(skus.length > 1 ? [t("scope.products", { count: skus.length })] : skus), ...categories]) ||
  t("scope.everything");

/** @param {Promotion} promotion */
function coupon({ code, codesOnly, codes = 0 }) {
  if (!code && !codesOnly) return t("promotions.automatic");
  return html`${code ? html`<code>${code}</code>` : nothing} ${codes || codesOnly ? t("codes.count", { count: codes }) : nothing}`;
}
