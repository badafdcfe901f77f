import { html } from "../../core/screen.js";
import { t } from "../texts.js";
import { count, tiles } from "../ui/layout.js";

const REFUSED = /** @type {const} */ ([
  "limited",
  "shed",
  "challenged",
  "ineligible",
  "tooEarly",
  "tooLate",
  "overLimit",
]);
const ACCEPTED = /** @type {const} */ (["entered", "won", "paid", "expired", "cancelled"]);

/** @param {Record<string, number>} counts */
export function funnelView(counts) {
  const row = (/** @type {typeof REFUSED | typeof ACCEPTED} */ names) =>
    tiles(names.map((name) => [t(`funnel.${name}`), count(counts[name])]));
  return html`<p class="muted small">${t("funnel.refused")}</p>${row(REFUSED)}<p class="muted small">${t("funnel.accepted")}</p>${row(ACCEPTED)}`;
}
