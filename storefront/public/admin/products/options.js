// The part of a product's form that says which group it is in, and what tells it from the others there.
import { Complaint } from "../../core/http.js";
import { html } from "../../core/screen.js";
import { field } from "../../ui/form.js";
import { t } from "../texts.js";
import { panel } from "../ui/layout.js";

const MOST_OPTIONS = 6;

const rowsOf = (/** @type {TypedForm} */ typed) => typed.rows(["optionName", "optionValue"], MOST_OPTIONS);

/** @param {TypedForm} typed */
export function optionFields(typed) {
  /** @param {number} i */
  function row(i) {
    const [name, value] = [`optionName${i}`, `optionValue${i}`];
    const required = Boolean(typed.text(name) ?? typed.text(value));
    return html`<div class="pair">
      ${field(name, t("product.optionName", { number: i + 1 }), { value: typed.values[name], required, maxLength: 64 })}
      ${field(value, t("product.optionValue", { number: i + 1 }), { value: typed.values[value], required, maxLength: 128 })}
    </div>`;
  }
  return panel(
    t("product.options"),
    html`<p class="muted small">${t("product.optionsHint")}</p>
      ${rowsOf(typed).map(row)}
      ${field("group", t("product.group"), { value: typed.values.group, maxLength: 255, hint: t("product.groupHint") })}`,
  );
}

/** @type {(typed: TypedForm) => Options | undefined} */
export function toOptions(typed) {
  /** @type {Map<string, string>} */
  const options = new Map();
  for (const i of rowsOf(typed)) {
    const [name, value] = [typed.text(`optionName${i}`), typed.text(`optionValue${i}`)];
    if (!name || !value) continue;
    if (options.has(name)) throw new Complaint(t("product.optionTwice"), `optionName${i}`);
    options.set(name, value);
  }
  return options.size ? Object.fromEntries(options) : undefined;
}
