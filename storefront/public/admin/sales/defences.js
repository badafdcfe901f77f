// The part of a sale's form that keeps bots out.
import { Complaint } from "../../core/http.js";
import { html } from "../../core/screen.js";
import { field } from "../../ui/form.js";
import { compared, factLines } from "../conflict/fields.js";
import { t } from "../texts.js";
import { countField, toNumber } from "../ui/inputs.js";

const AN_HOUR_SECONDS = 3600;

/** @param {Partial<Sale>} sale */
export function defenceFields({ eligibility, proofOfWork }) {
  const age = eligibility?.minAccountAgeSeconds;
  return html`<div class="fields">
    ${countField("maxNumber", t("defence.proof"), proofOfWork?.maxNumber, { hint: t("defence.proofHint") })}
    ${countField("hours", t("defence.ageInHours"), age && age / AN_HOUR_SECONDS, { step: "any", min: 0 })}
    ${field("accountCreatedClaim", t("defence.createdClaim"), { value: eligibility?.accountCreatedClaim, maxLength: 200, hint: t("defence.createdClaimHint") })}
    ${field("requiredClaim", t("defence.requiredClaim"), { value: eligibility?.requiredClaim, maxLength: 200, hint: t("defence.requiredClaimHint") })}
    ${field("requiredValue", t("defence.requiredValue"), { value: eligibility?.requiredValue, maxLength: 200, hint: t("defence.requiredValueHint") })}
  </div>`;
}

/**
 * An option that is off is null, so that an edit removes it.
 * @param {Record<string, string>} values
 */
export function toDefences({ maxNumber, hours, accountCreatedClaim, requiredClaim, requiredValue }) {
  const minAccountAgeSeconds = Math.round(Number(hours) * AN_HOUR_SECONDS) || undefined;
  if (accountCreatedClaim && !minAccountAgeSeconds) throw new Complaint(t("defence.needsAge"), "hours");
  if (requiredValue && !requiredClaim) throw new Complaint(t("defence.needsClaim"), "requiredClaim");
  const screens = minAccountAgeSeconds || requiredClaim;
  return {
    proofOfWork: maxNumber ? { maxNumber: toNumber(maxNumber) } : null,
    eligibility: screens ? { minAccountAgeSeconds, accountCreatedClaim, requiredClaim, requiredValue } : null,
  };
}

/** @param {Partial<Sale>} sale */
const proofOf = ({ proofOfWork }) => (proofOfWork ? t("defence.hashes", { most: String(proofOfWork.maxNumber) }) : "");

/** @param {Partial<Sale>} sale */
function ageOf({ eligibility }) {
  const seconds = eligibility?.minAccountAgeSeconds;
  return seconds ? t("defence.hours", { hours: seconds / AN_HOUR_SECONDS }) : "";
}

/** A claim that a rule asks for, such as "tier gold". @param {{requiredClaim?: string, requiredValue?: string}} [rule] */
export const claimOf = (rule) => [rule?.requiredClaim, rule?.requiredValue].join(" ").trim();

/** @type {(sale: Sale) => [string, unknown][]} */
export const defenceFacts = (sale) => [
  [t("defence.proof"), proofOf(sale)],
  [t("defence.age"), ageOf(sale)],
  [t("defence.requiredClaim"), claimOf(sale.eligibility)],
];

/** The same fields, as a conflict shows them. */
export const comparedDefences = () => [
  compared.custom(["proofOfWork"], t("defence.proof"), proofOf),
  compared.custom(["eligibility"], t("defence.eligibility"), (sale) =>
    factLines([
      [t("defence.age"), ageOf(sale)],
      [t("defence.createdClaim"), sale.eligibility?.accountCreatedClaim],
      [t("defence.requiredClaim"), sale.eligibility?.requiredClaim],
      [t("defence.requiredValue"), sale.eligibility?.requiredValue],
    ]),
  ),
];
