// The part of a sale's form that says who gets the units: the fastest, a queue or a draw.
import { dateTime } from "../../core/format.js";
import { html } from "../../core/screen.js";
import { field } from "../../ui/form.js";
import { compared, exactTime, factLines } from "../conflict/fields.js";
import { t, wordsFor } from "../texts.js";
import { checkbox, timeField, toNumber, toTime } from "../ui/inputs.js";
import { comparedPace, paceField } from "./pace.js";

const MODES = /** @type {const} */ (["FIRST_COME", "QUEUE", "DRAW"]);

/** Whether buyers take tickets. @param {{mode?: string, waitingList?: unknown}} sale */
export const hasTickets = ({ mode, waitingList }) => mode === "DRAW" || mode === "QUEUE" || Boolean(waitingList);

/** @type {(sale: Partial<Sale>, choices: SaleChoices, units: number) => unknown} */
export const modeFields = (
  sale,
  choices,
  units,
) => html`<div class="modes" role="radiogroup" aria-label=${t("saleMode")}>
    ${MODES.map(
      (mode) => html`<label>
        <input type="radio" name="mode" value=${mode} ?checked=${mode === choices.mode} />
        <span><b>${t(`saleMode.${mode}`)}</b> <small>${t(`saleModeFor.${mode}`)}</small></span>
      </label>`,
    )}
  </div>
  <div class="fields">${ownFields(sale, choices, units)}</div>`;

/**
 * Each mode has a template of its own, so that no typed text is left in an input that has become another field.
 * @type {(sale: Partial<Sale>, choices: SaleChoices, units: number) => unknown}
 */
function ownFields(sale, { mode, waitingList, ordersPerSecond }, units) {
  if (mode === "QUEUE") {
    return html`${timeField("queueOpensAt", t("liveQueue.opens"), sale.queueOpensAt, { hint: t("liveQueue.opensHint") })}
      ${paceField(ordersPerSecond, units)}`;
  }
  if (mode === "DRAW") {
    return html`${timeField("drawAt", t("defence.drawAt"), sale.drawAt, { required: true })}
      ${field("beaconSource", t("defence.beacon"), { value: sale.beaconSource, maxLength: 500, hint: t("defence.beaconHint") })}`;
  }
  return checkbox("waitingList", t("defence.keepWaitingList"), Boolean(waitingList));
}

/**
 * What belongs to another mode is null, so that an edit removes it.
 * @param {Record<string, string>} values
 */
export const toMode = (values) => ({
  mode: values.mode,
  drawAt: toTime(values, "drawAt") ?? null,
  beaconSource: values.beaconSource ?? null,
  waitingList: "waitingList" in values,
  queueOpensAt: toTime(values, "queueOpensAt") ?? null,
  ordersPerSecond: toNumber(values.ordersPerSecond) ?? null,
});

/** @param {Sale} sale */
const nameOfMode = ({ mode = "FIRST_COME" }) => wordsFor("saleMode", mode);

/** @type {(sale: Sale) => [string, unknown][]} */
export const modeFacts = (sale) => [
  [t("saleMode"), nameOfMode(sale)],
  [t("liveQueue.opens"), sale.queueOpensAt && dateTime(sale.queueOpensAt)],
  [t("defence.waitingList"), sale.waitingList && t("yes")],
];

export const comparedMode = () => [
  compared.custom(["mode", "drawAt", "beaconSource", "waitingList"], t("saleMode"), (sale) => {
    const details = factLines([
      [t("defence.drawAt"), exactTime(sale.drawAt)],
      [t("defence.beacon"), sale.beaconSource],
      [t("defence.waitingList"), sale.waitingList ? t("yes") : ""],
    ]);
    return `${nameOfMode(sale)}\n${details}`.trim();
  }),
  compared.time("queueOpensAt", t("liveQueue.opens")),
  comparedPace(),
];
