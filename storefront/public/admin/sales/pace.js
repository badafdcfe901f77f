// A queue's pace, and what it means in minutes.
import { roughly } from "../../core/format.js";
import { html, nothing } from "../../core/screen.js";
import { compared } from "../conflict/fields.js";
import { t } from "../texts.js";
import { countField } from "../ui/inputs.js";

export const USUAL_PACE = 10;
const FASTEST_PACE = 5000;

/**
 * @param {string | number | undefined} pace as it is typed
 * @param {number} units that are to be sold at this pace
 */
export function paceField(pace, units) {
  const options = { value: pace, required: true, max: FASTEST_PACE, hint: t("salePace.hint") };
  return html`<div class="stack">
    ${countField("ordersPerSecond", t("salePace"), undefined, options)}
    ${units && Number(pace) >= 1 ? html`<p class="notice">${t("salePace.means", { count: units, time: roughly(units / Number(pace)) })}</p>` : nothing}
  </div>`;
}

export const comparedPace = () => compared.text("ordersPerSecond", t("salePace"));
