// The part of a sale's form that keeps bots out.
import { html, nothing, redraw } from "../../core/screen.js";
import { field } from "../../ui/form.js";
import { checkbox, countField, select, timeField, toNumber, toTime } from "../ui/inputs.js";
import { panel } from "../ui/layout.js";

const MODES = { FIRST_COME: "First come, first served", DRAW: "A draw" };
const AN_HOUR_SECONDS = 3600;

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
      "Fairness",
      html`<div class="fields">
          ${select("mode", "Who gets the units", MODES, sale.mode, { change: choose })}
          ${draw ? timeField("drawAt", "Entries close", sale.drawAt, { required: true }) : checkbox("waitingList", "Keep a waiting list once sold out", sale.waitingList)}
          ${draw ? field("beaconSource", "Beacon", { value: sale.beaconSource, maxLength: 500, hint: "Optional: a public value that appears after entries close. The draw waits for you to give it." }) : nothing}
        </div>
        <p class="muted small">Each of these is off while it is empty. A claim is a field of the buyer's token.</p>
        <div class="fields">
          ${countField("maxNumber", "Proof of work", sale.proofOfWork?.maxNumber, { hint: "The most hashes to try. 100000 is usual." })}
          ${field("householdClaim", "Household's claim", { value: household?.claim, maxLength: 200, path: "household.claim", hint: "Such as phone_number." })}
          ${countField("householdLimit", "Limit for each household", household?.limit ?? 1, { path: "household.limit" })}
          ${countField("hours", "Least age of an account, in hours", age && age / AN_HOUR_SECONDS, { step: "any", min: 0 })}
          ${field("accountCreatedClaim", "Claim with its creation time", { value: eligibility?.accountCreatedClaim, maxLength: 200, hint: "created_at, if empty." })}
          ${field("requiredClaim", "Required claim", { value: eligibility?.requiredClaim, maxLength: 200, hint: "Such as email_verified." })}
          ${field("requiredValue", "Its required value", { value: eligibility?.requiredValue, maxLength: 200, hint: "Anything but false, if empty." })}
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

/** @type {(sale: Sale) => [string, unknown][]} */
export const defenceFacts = ({ waitingList, proofOfWork, household, eligibility }) => [
  ["Waiting list", waitingList && "Yes"],
  ["Proof of work", proofOfWork && `Up to ${proofOfWork.maxNumber} hashes`],
  ["Limit for each household", household && `${household.limit}, by ${household.claim}`],
  [
    "Least age of an account",
    eligibility?.minAccountAgeSeconds && `${+(eligibility.minAccountAgeSeconds / AN_HOUR_SECONDS).toFixed(2)} h`,
  ],
  ["Required claim", eligibility?.requiredClaim && `${eligibility.requiredClaim} ${eligibility.requiredValue ?? ""}`],
];
