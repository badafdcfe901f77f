import { money } from "../../core/format.js";
import { html, nothing } from "../../core/screen.js";
import { count, table, tiles, warning, words } from "../ui/layout.js";
import { firstOf, lineWarning } from "../ui/upload.js";

/** @param {ImportResult} result */
export function report({ created, updated, unchanged, changes = [], warnings = [], ignoredColumns = [], readAs }) {
  return html`${tiles([
    ["New", count(created)],
    ["Changed", count(updated)],
    ["Unchanged", count(unchanged)],
  ])}
  ${warnings.map(lineWarning)}
  ${ignoredColumns.length ? warning(`These columns are ignored: ${ignoredColumns.join(", ")}.`) : nothing}
  ${
    changes.length
      ? html`<div class="card">${table(changes, [
          ["Line", ({ line }) => line, "tight"],
          ["SKU", ({ sku }) => sku],
          [
            "Product",
            ({ action }) => html`<span class="badge ${action === "CREATED" ? "good" : "info"}">${words(action)}</span>`,
          ],
          ["Values", values, "prose"],
        ])}</div>${firstOf(changes.length, created + updated)}`
      : nothing
  }
  ${readAs ? html`<p class="muted small">Read as ${readAs}</p>` : nothing}`;
}

/** @param {ImportChange} change */
function values({ fields }) {
  const shown = (/** @type {string} */ name, /** @type {unknown} */ value) =>
    name === "price" ? money(Number(value)) : String(value);
  return Object.entries(fields).map(
    ([name, { from = null, to }]) =>
      html`<p><span class="muted">${name}</span> ${from === null ? nothing : html`<del>${shown(name, from)}</del> →`} ${shown(name, to)}</p>`,
  );
}
