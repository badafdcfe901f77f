import { html, nothing } from "../../core/screen.js";
import { field } from "../../ui/form.js";
import { TO_SHIP } from "../orders/filters.js";
import { count, counted, header, panel, tiles, warning } from "../ui/layout.js";
import { badLines, lineWarning, upload } from "../ui/upload.js";

export function open() {
  const file = upload("/shipments/import");
  const options = html`<div class="fields">
    ${field("carrier", "Carrier", { maxLength: 100, hint: "For the rows that name none." })}
    <label class="check"><input type="checkbox" name="skipErrors" value="true" />Skip the rows that have a mistake</label>
  </div>`;
  return {
    title: () => "Upload tracking numbers",
    view: () => html`${header("Upload tracking numbers")}
    ${panel(
      "The warehouse's file",
      html`<p class="muted">
        Download the <a href="#/orders?${TO_SHIP}">orders to ship</a>, and have the warehouse fill in <code>carrier</code> and
        <code>trackingNumber</code>. Its own file will do too, if that has columns such as “Order number” and “Tracking number”.
        You see a preview before anything changes.
      </p>
      ${file.form(options)}`,
    )}
    ${file.outcome({
      report,
      changed: ({ shipped, corrected }) => shipped + corrected,
      label: "Record these shipments",
      done: html`The shipments are recorded. <a href="#/orders?${TO_SHIP}">See what is left to ship</a>`,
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
  ["Newly shipped", count(shipped)],
  ["Corrected", count(corrected)],
  ["Unchanged", count(unchanged)],
  ["No tracking number yet", count(withoutTracking)],
])}
  ${warnings.map(lineWarning)}
  ${errorCount ? [warning(`Skipped: ${counted(errorCount, "row")} with a mistake.`), badLines(errors, errorCount)] : nothing}
  <p class="muted small">Read as ${readAs}</p>`;
