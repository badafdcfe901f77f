// Whether a promotion can save anyone anything, as the API judges it.
import { dateTime } from "../../core/format.js";
import { html, nothing } from "../../core/screen.js";
import { counted, warning, words } from "../ui/layout.js";

const MOST_NAMED = 5;

/** @type {Record<string, [text: string, tone: string]>} */
const STATES = {
  SCHEDULED: ["Scheduled", "info"],
  ACTIVE: ["In force", "good"],
  ENDED: ["Ended", ""],
  USED_UP: ["Used up", "warn"],
};

/** @param {Promotion} promotion */
export function stateOf({ state, codesOnly, codes, startsAt, endsAt }) {
  if (!state) return nothing;
  const [text, tone] = STATES[state] ?? [words(state), ""];
  const time = state === "SCHEDULED" ? startsAt : state !== "USED_UP" && endsAt;
  const when = time && `${state === "SCHEDULED" ? "From " : state === "ACTIVE" ? "Until " : ""}${dateTime(time)}`;
  return html`<span class="badge ${tone}">${state === "USED_UP" && codesOnly && !codes ? "No codes yet" : text}</span>
    ${when ? html`<p class="muted small">${when}</p>` : nothing}`;
}

/** @param {Promotion} promotion */
export function unknownSkusWarning({ unknownSkus = [] }) {
  if (!unknownSkus.length) return nothing;
  const more = unknownSkus.length - MOST_NAMED;
  const named =
    unknownSkus
      .slice(0, MOST_NAMED)
      .map((sku) => `“${sku}”`)
      .join(", ") + (more > 0 ? `, or ${counted(more, "other")}` : "");
  return warning(`No product has the SKU ${named}.`);
}
