// Whether a promotion can save anyone anything, as the API judges it.
import { dateTime } from "../../core/format.js";
import { html, nothing } from "../../core/screen.js";
import { t, wordsFor } from "../texts.js";
import { listed, warning } from "../ui/layout.js";

const MOST_NAMED = 5;

/** @type {Record<string, string>} */
const TONES = { SCHEDULED: "info", ACTIVE: "good", USED_UP: "warn" };

/** @param {Promotion} promotion */
export function stateOf(promotion) {
  const { state, codesOnly, codes } = promotion;
  if (!state) return nothing;
  const text = state === "USED_UP" && codesOnly && !codes ? t("codes.none") : wordsFor("promotionState", state);
  const when = timeOf(promotion);
  return html`<span class="badge ${TONES[state] ?? ""}">${text}</span>
    ${when ? html`<p class="muted small">${when}</p>` : nothing}`;
}

/** @param {Promotion} promotion */
function timeOf({ state, startsAt, endsAt }) {
  if (state === "SCHEDULED") return startsAt && t("promotion.from", { time: dateTime(startsAt) });
  if (!endsAt || state === "USED_UP") return undefined;
  return state === "ACTIVE" ? t("promotion.until", { time: dateTime(endsAt) }) : dateTime(endsAt);
}

/** @param {Promotion} promotion */
export function unknownSkusWarning({ unknownSkus = [] }) {
  if (!unknownSkus.length) return nothing;
  const count = unknownSkus.length - MOST_NAMED;
  const skus = listed(unknownSkus.slice(0, MOST_NAMED).map((sku) => `“${sku}”`));
  return warning(t(count > 0 ? "scope.unknownAndMore" : "scope.unknown", { skus, count }));
}
