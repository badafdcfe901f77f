import { action } from "../../core/action.js";
import { go } from "../../core/app.js";
import { codeOf, Complaint, url } from "../../core/http.js";
import { html, nothing, redraw } from "../../core/screen.js";
import { withdrawComplaints } from "../../ui/complaint.js";
import { field, submitted } from "../../ui/form.js";
import { loaded } from "../../ui/states.js";
import { toast } from "../../ui/toast.js";
import { editable } from "../editable.js";
import { changeButton, editForm } from "../ui/changes.js";
import { ask } from "../ui/dialog.js";
import { moneyField, toMoney, typedMoney } from "../ui/inputs.js";
import { header, panel, warning } from "../ui/layout.js";
import { countryList, countryPicker, takeCountries } from "./country-picker.js";
import { DEFAULT, hasDefault, readProfiles } from "./profiles.js";
import { destination, overlap } from "./rates.js";

const MOST_RATES = 50;
const NAME = /^[A-Za-z0-9][\w.-]*$/;

/** A rate as it is typed. @typedef {{countries?: string[], fee?: string, freeOver?: string}} Row */

/**
 * A new profile, or with an id the one of that name.
 * @param {Visit} visit
 */
export function open({ id, signal }) {
  /** @type {{rates: Partial<ShippingRate>[]}} */
  const blank = { rates: [{}] };
  const profile = editable(url`/shipping-profiles/${id}`, signal, id ? undefined : blank);
  const others = readProfiles(signal);
  const saving = action();
  /** @type {Row[]} */
  let rows;

  const save = submitted(saving, async ({ name = id }, form) => {
    if (!NAME.test(name)) throw new Complaint("Use letters, digits, dots, dashes and underscores only.", "name");
    const body = { rates: rows.map((row, i) => toRate(row, i, form)) };
    const taken = new Complaint("Another profile has this name.", "name");
    await (id ? profile.save(body) : profile.create(url`/shipping-profiles/${name}`, body, taken));
    toast("The shipping rates are saved.");
    if (!signal.aborted) go("/shipping");
  });

  const remove = () =>
    ask(
      {
        title: "Delete this profile?",
        text:
          id === DEFAULT
            ? "Products that name no profile are then sold without an address or a shipping fee."
            : "Orders keep the fee that they have.",
        confirm: "Delete",
      },
      async () => {
        await profile.remove().catch((error) => {
          if (codeOf(error) !== "IN_USE") throw error;
          const user = error.problem.sku ? `The product ${error.problem.sku}` : "A sale that is not over";
          throw new Complaint(`${user} uses this profile, so it was not deleted.`);
        });
        go("/shipping");
      },
    );

  /** @type {(label: string, rearrange: () => unknown, style?: string) => unknown} */
  function rowsButton(label, rearrange, style) {
    const click = (/** @type {Event} */ { target }) => {
      const form = /** @type {HTMLFormElement} */ (/** @type {HTMLButtonElement} */ (target).form);
      rearrange();
      withdrawComplaints(form);
      // An input that was typed into ignores its row's value until it is reset, and it may now belong to another row.
      form.querySelectorAll("input").forEach((input) => input.name === "name" && (input.defaultValue = input.value));
      form.reset();
      redraw();
    };
    return changeButton(label, click, { style });
  }

  /** @type {(row: Row, i: number) => unknown} */
  function rate(row, i) {
    /** @type {(part: "fee" | "freeOver", label: string, options: import("../ui/inputs.js").FieldOptions) => unknown} */
    const amount = (part, label, options) =>
      html`<div @input=${(/** @type {{target: HTMLInputElement}} */ { target }) => (row[part] = target.value)}>
        ${moneyField(`rates[${i}].${part}`, label, undefined, { ...options, value: row[part] })}
      </div>`;
    const clash = overlap(rows, i);
    return html`<div role="group" aria-label="Rate ${i + 1}">${panel(
      `${i + 1}. ${destination(rows, i) || "Some countries"}`,
      html`${clash ? warning(clash) : nothing} ${row.countries ? countryPicker(`rates[${i}].countries`, row.countries) : nothing}
        <div class="fields">
          ${amount("fee", "Fee", { required: true, hint: "For the whole order. 0 is free." })}
          ${amount("freeOver", "Free from", { hint: "Optional: what the goods must cost, after discounts." })}
        </div>`,
      html`<div class="row">
        ${i ? rowsButton("Move up", () => rows.splice(i - 1, 0, ...rows.splice(i, 1)), "quiet") : nothing}
        ${rows.length > 1 ? rowsButton("Remove", () => rows.splice(i, 1), "quiet") : nothing}
      </div>`,
    )}</div>`;
  }

  function additions() {
    const everywhere = rows.findIndex(({ countries }) => !countries);
    const addCountries = () => rows.splice(everywhere < 0 ? rows.length : everywhere, 0, { countries: [] });
    return html`${everywhere < 0 ? html`<p class="muted">Buyers in other countries cannot order.</p>` : nothing}
      <div class="row" ?hidden=${rows.length >= MOST_RATES}>
        ${rowsButton("Add a rate for some countries", addCountries)}
        ${everywhere < 0 ? rowsButton("Add a rate for everywhere else", () => rows.push({})) : nothing}
      </div>`;
  }

  /** @param {ShippingProfile[]} others */
  function nameField(others) {
    const value = hasDefault(others) ? "" : DEFAULT;
    const hint = value
      ? `“${DEFAULT}” covers every product that names no other profile. Their checkout then needs an address.`
      : "Such as bulky. Choose it afterwards on the pages of its products and sales.";
    return html`<div class="card panel">${field("name", "Name", { value, required: true, maxLength: 64, hint })}</div>`;
  }

  /** @param {typeof blank} stored */
  function view({ rates }) {
    rows ??= rates.map((rate) => ({ ...rate, fee: typedMoney(rate.fee), freeOver: typedMoney(rate.freeOver) }));
    return html`${header(title(), id ? changeButton("Delete", remove, { style: "danger" }) : nothing)}
      <p class="muted">The first rate that matches the buyer's country applies. An order with several profiles pays the highest fee.</p>
      ${editForm({ saving, save, label: "Save rates" }, html`${id ? nothing : nameField(others.value ?? [])} ${rows.map(rate)} ${additions()}`)}
      ${countryList()}`;
  }

  const title = () => (id ? `Shipping profile “${id}”` : "New shipping profile");
  return { title, view: () => loaded(others, () => loaded(profile, view)) };
}

/** @type {(row: Row, i: number, form: HTMLFormElement) => Partial<ShippingRate>} */
function toRate({ countries, fee, freeOver }, i, form) {
  if (countries) {
    const input = /** @type {HTMLInputElement} */ (form.elements.namedItem(`rates[${i}].countries`));
    takeCountries(input, countries);
    if (input.value) throw new Complaint(`“${input.value}” is not in the list of countries.`, input.name);
    if (!countries.length) throw new Complaint("Add a country, or remove this rate.", input.name);
  }
  return { countries, fee: toMoney(fee), freeOver: toMoney(freeOver || undefined) };
}
