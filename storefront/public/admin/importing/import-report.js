import { money } from "../../core/format.js";
import { html, nothing } from "../../core/screen.js";
import { t } from "../texts.js";
import { count, table, tiles } from "../ui/layout.js";
import { firstOf, folded, lineWarning } from "../ui/upload.js";
import { fieldName } from "./columns.js";

const LONGEST_VALUE = 120;

/** @param {string} [system] */
export const systemOf = (system) => (system ? html`<p class="notice">${t("import.system", { system })}</p>` : nothing);

/** @param {ImportResult} result */
export const summary = ({ system, warnings = [], created, updated, unchanged }) => html`${systemOf(system)}
  ${folded(warnings, (some) => some.map(lineWarning))}
  ${tiles([
    [t("import.new"), count(created)],
    [t("import.changed"), count(updated)],
    [t("import.unchanged"), count(unchanged)],
  ])}`;

/** @param {ImportResult} result */
export function changeList({ created, updated, changes = [], readAs }) {
  /** @param {ImportChange[]} some */
  const list = (some) =>
    html`<div class="card">${table(some, [
      [t("upload.line"), ({ line }) => line, "tight"],
      [t("product.sku"), ({ sku }) => sku],
      [
        t("product.product"),
        ({ action }) => (action === "CREATED" ? badge("good", t("import.new")) : badge("info", t("import.changed"))),
      ],
      [t("import.values"), values, "prose"],
    ])}</div>`;
  return html`${changes.length ? html`<h2>${t("import.rows")}</h2>${folded(changes, list, firstOf(changes.length, created + updated))}` : nothing}
    ${readAs ? html`<p class="muted small">${t("import.readAs", { readAs })}</p>` : nothing}`;
}

/** @type {(tone: string, text: string) => unknown} */
const badge = (tone, text) => html`<span class="badge ${tone}">${text}</span>`;

/** @param {ImportChange} change */
const values = ({ fields }) =>
  Object.entries(fields).map(
    ([name, { from = null, to }]) =>
      html`<p><span class="muted">${fieldName(name)}</span> ${from === null ? nothing : html`<del>${shown(name, from)}</del> →`} ${shown(name, to)}</p>`,
  );

/** @type {(name: string, value: unknown) => string} */
function shown(name, value) {
  if (name === "price") return money(Number(value));
  if (typeof value === "boolean") return t(value ? "yes" : "no");
  const letters = [...String(value ?? "")];
  return letters.length > LONGEST_VALUE ? `${letters.slice(0, LONGEST_VALUE).join("")}…` : letters.join("");
}
