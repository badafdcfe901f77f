// The part of a sale's form that lets members buy before everyone else.
import { config } from "../../core/config.js";
import { dateTime } from "../../core/format.js";
import { Complaint } from "../../core/http.js";
import { html, nothing } from "../../core/screen.js";
import { field } from "../../ui/form.js";
import { compared, exactTime, factLines } from "../conflict/fields.js";
import { rich, t } from "../texts.js";
import { checkbox, timeField, toTime } from "../ui/inputs.js";
import { claimOf } from "./defences.js";

/** @type {(sale: Partial<Sale>, choices: SaleChoices) => unknown} */
export function memberFields({ earlyAccess }, { mode, membersFirst }) {
  if (mode === "DRAW") return html`<p class="muted">${t("saleMembers.notInDraw")}</p>`;
  const details = html`<div class="fields">
      ${timeField("membersFrom", t("saleMembers.from"), earlyAccess?.from, { required: true, path: "earlyAccess.from", hint: t("saleMembers.fromHint") })}
      ${field("memberClaim", t("saleMembers.claim"), { value: earlyAccess?.requiredClaim, required: true, maxLength: 200, path: "earlyAccess.requiredClaim", hint: t("saleMembers.claimHint") })}
      ${field("memberValue", t("saleMembers.value"), { value: earlyAccess?.requiredValue, maxLength: 200, path: "earlyAccess.requiredValue", hint: t("defence.requiredValueHint") })}
    </div>
    ${config.demoSignIn ? html`<p class="notice">${rich("saleMembers.inDemo", { word: html`<code>member</code>` })}</p>` : nothing}`;
  return html`<div>${checkbox("membersFirst", t("saleMembers.let"), Boolean(membersFirst))}</div>
    ${membersFirst ? details : nothing}`;
}

/** @param {Record<string, string>} values */
export function toMembers(values) {
  if (!values.membersFirst) return { earlyAccess: null };
  if (!values.startsAt) throw new Complaint(t("saleMembers.needsStart"), "startsAt");
  const from = toTime(values, "membersFrom");
  return { earlyAccess: { from, requiredClaim: values.memberClaim, requiredValue: values.memberValue } };
}

/** @type {(sale: Sale) => [string, unknown][]} */
export const memberFacts = (sale) => [
  [t("saleMembers.from"), sale.earlyAccess && dateTime(sale.earlyAccess.from)],
  [t("saleMembers.claim"), claimOf(sale.earlyAccess)],
];

export const comparedMembers = () =>
  compared.custom(["earlyAccess"], t("saleMembers"), (sale) =>
    factLines([
      [t("saleMembers.from"), exactTime(sale.earlyAccess?.from)],
      [t("saleMembers.claim"), sale.earlyAccess?.requiredClaim],
      [t("saleMembers.value"), sale.earlyAccess?.requiredValue],
    ]),
  );
