import { html, nothing } from "../../core/screen.js";
import { field } from "../../ui/form.js";
import { TO_SHIP } from "../orders/filters.js";
import { rich, t } from "../texts.js";
import { count, header, panel, tiles, warning } from "../ui/layout.js";
import { badLines, lineWarning, upload } from "../ui/upload.js";

export function open() {
  const file = upload("/shipments/import");
  const options = () => html`<div class="fields">
    ${field("carrier", t("tracking.carrier"), { maxLength: 100, hint: t("shipments.carrierHint") })}
    <label class="check"><input type="checkbox" name="skipErrors" value="true" />${t("shipments.skipErrors")}</label>
  </div>`;
  return {
    title: () => t("shipments"),
    view: () => html`${header(t("shipments"))}
    ${panel(
      t("shipments.file"),
      html`<p class="muted">${rich("shipments.how", {
        orders: html`<a href="#/orders?${TO_SHIP}">${t("shipments.ordersToShip")}</a>`,
        carrier: html`<code>carrier</code>`,
        number: html`<code>trackingNumber</code>`,
      })}</p>
      ${file.form(options())}`,
    )}
    ${file.outcome({
      report,
      changed: ({ shipped, corrected }) => shipped + corrected,
      label: t("shipments.record"),
      done: html`${t("shipments.done")} <a href="#/orders?${TO_SHIP}">${t("shipments.rest")}</a>`,
    })}`,
  };
}

/** @param {ShipmentImport & {warnings?: Mistake[]}} result */
const report = ({
  shipped,
  corrected,
  unchanged,
  withoutTracking,
  errors,
  errorCount,
  warnings = [],
  readAs,
}) => html`${tiles([
  [t("shipments.shipped"), count(shipped)],
  [t("shipments.corrected"), count(corrected)],
  [t("shipments.unchanged"), count(unchanged)],
  [t("shipments.withoutTracking"), count(withoutTracking)],
])}
  ${warnings.map(lineWarning)}
  ${errorCount ? [warning(t("shipments.skipped", { count: errorCount })), badLines(errors, errorCount)] : nothing}
  <p class="muted small">${t("shipments.readAs", { format: readAs })}</p>`;
