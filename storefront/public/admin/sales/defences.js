// The part of a sale's form that keeps bots out.
import { html, nothing, redraw } from "../../core/screen.js";
import { field } from "../../ui/form.js";
import { compared } from "../conflict/fields.js";
import { t } from "../texts.js";
import { checkbox, countField, select, timeField, toNumber, toTime } from "../ui/inputs.js";
import { panel } from "../ui/layout.js";

const AN_HOUR_SECONDS = 3600;

const modes = () => ({ FIRST_COME: t("defence.firstCome"), DRAW: t("defence.draw") });

export function defenceFields() {
  /** @type {string | undefined} */
  let chosen;
  const choose = (/** @type {string} */ mode) => {
    chosen = mode;
    redraw();
  };

  return (/** @type {Partial<Sale>} */ sale) => {
    const { eligibility, household } = sale;
    const age = eligibility?.minAccountAgeSeconds;
    const draw = (chosen ?? sale.mode) === "DRAW";
    return panel(
      t("defence"),
      html`<div class="fields">
          ${select("mode", t("defence.mode"), modes(), sale.mode, { change: choose })}
          ${draw ? timeField("drawAt", t("defence.drawAt"), sale.drawAt, { required: true }) : checkbox("waitingList", t("defence.keepWaitingList"), sale.waitingList)}
          ${draw ? field("beaconSource", t("defence.beacon"), { value: sale.beaconSource, maxLength: 500, hint: t("defence.beaconHint") }) : nothing}
        </div>
        <p class="muted small">${t("defence.optional")}</p>
        <div class="fields">
          ${countField("maxNumber", t("defence.proof"), sale.proofOfWork?.maxNumber, { hint: t("defence.proofHint") })}
          ${field("householdClaim", t("defence.householdClaim"), { value: household?.claim, maxLength: 200, path: "household.claim", hint: t("defence.householdClaimHint") })}
          ${countField("householdLimit", t("defence.householdLimit"), household?.limit ?? 1, { path: "household.limit" })}
          ${countField("hours", t("defence.ageInHours"), age && age / AN_HOUR_SECONDS, { step: "any", min: 0 })}
          ${field("accountCreatedClaim", t("defence.createdClaim"), { value: eligibility?.accountCreatedClaim, maxLength: 200, hint: t("defence.createdClaimHint") })}
          ${field("requiredClaim", t("defence.requiredClaim"), { value: eligibility?.requiredClaim, maxLength: 200, hint: t("defence.requiredClaimHint") })}
          ${field("requiredValue", t("defence.requiredValue"), { value: eligibility?.requiredValue, maxLength: 200, hint: t("defence.requiredValueHint") })}
        </div>`,
    );
  };
}

/**
 * An option that is off is null, so that an edit removes it.
 * @param {Record<string, string>} values
 */
export function toDefences({ mode, hours, accountCreatedClaim, requiredClaim, requiredValue, ...values }) {
  const minAccountAgeSeconds = Math.round(Number(hours) * AN_HOUR_SECONDS) || undefined;
  const screens = minAccountAgeSeconds || requiredClaim || requiredValue;
  return {
    mode,
    drawAt: toTime(values, "drawAt") ?? null,
    beaconSource: values.beaconSource ?? null,
    waitingList: "waitingList" in values,
    proofOfWork: values.maxNumber ? { maxNumber: toNumber(values.maxNumber) } : null,
    household: values.householdClaim ? { claim: values.householdClaim, limit: toNumber(values.householdLimit) } : null,
    eligibility: screens ? { minAccountAgeSeconds, accountCreatedClaim, requiredClaim, requiredValue } : null,
  };
}

/** @param {Partial<Sale>} sale */
const proofOf = ({ proofOfWork }) => (proofOfWork ? t("defence.hashes", { most: String(proofOfWork.maxNumber) }) : "");

/** @param {Partial<Sale>} sale */
const householdOf = ({ household }) => (household ? t("defence.household", household) : "");

/** @param {Partial<Sale>} sale */
function ageOf({ eligibility }) {
  const seconds = eligibility?.minAccountAgeSeconds;
  return seconds ? t("defence.hours", { hours: seconds / AN_HOUR_SECONDS }) : "";
}

/** @param {Partial<Sale>} sale */
const claimOf = ({ eligibility }) => [eligibility?.requiredClaim, eligibility?.requiredValue].join(" ").trim();

/** @type {(sale: Sale) => [string, unknown][]} */
export const defenceFacts = (sale) => [
  [t("defence.waitingList"), sale.waitingList && t("yes")],
  [t("defence.proof"), proofOf(sale)],
  [t("defence.householdLimit"), householdOf(sale)],
  [t("defence.age"), ageOf(sale)],
  [t("defence.requiredClaim"), claimOf(sale)],
];

/** @type {(facts: [label: string, value?: string][]) => string} */
const lines = (facts) => facts.flatMap(([label, value]) => (value ? t("fact", { label, value }) : [])).join("\n");

/** The same fields, as a conflict shows them. */
export const comparedDefences = () => [
  compared.custom(["mode", "drawAt", "beaconSource", "waitingList"], t("defence.mode"), (sale) => {
    const draw = lines([
      [t("defence.drawAt"), compared.time("drawAt", "").text(sale)],
      [t("defence.beacon"), sale.beaconSource],
    ]);
    const waitingList = lines([[t("defence.waitingList"), t(sale.waitingList ? "yes" : "no")]]);
    return sale.mode === "DRAW" ? `${modes().DRAW}\n${draw}` : `${modes().FIRST_COME}\n${waitingList}`;
  }),
  compared.custom(["proofOfWork"], t("defence.proof"), proofOf),
  compared.custom(["household"], t("defence.householdLimit"), householdOf),
  compared.custom(["eligibility"], t("defence.eligibility"), (sale) =>
    lines([
      [t("defence.age"), ageOf(sale)],
      [t("defence.createdClaim"), sale.eligibility?.accountCreatedClaim],
      [t("defence.requiredClaim"), claimOf(sale)],
    ]),
  ),
];
