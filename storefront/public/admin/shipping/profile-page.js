import { action } from "../../core/action.js";
import { go } from "../../core/app.js";
import { codeOf, Complaint, url } from "../../core/http.js";
import { html, nothing, redraw } from "../../core/screen.js";
import { withdrawComplaints } from "../../ui/complaint.js";
import { field, submitted } from "../../ui/form.js";
import { loaded } from "../../ui/states.js";
import { toast } from "../../ui/toast.js";
import { compared } from "../conflict/fields.js";
import { editable } from "../editable.js";
import { t } from "../texts.js";
import { changeButton, editForm } from "../ui/changes.js";
import { ask } from "../ui/dialog.js";
import { moneyField, toMoney, typedMoney } from "../ui/inputs.js";
import { header, panel, warning } from "../ui/layout.js";
import { countryList, countryPicker, takeCountries } from "./country-picker.js";
import { DEFAULT, hasDefault, readProfiles } from "./profiles.js";
import { destination, overlap, ratesInWords } from "./rates.js";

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
    if (!NAME.test(name)) throw new Complaint(t("profile.badName"), "name");
    const body = { rates: rows.map((row, i) => toRate(row, i, form)) };
    const taken = new Complaint(t("profile.nameTaken"), "name");
    const fields = [compared.custom(["rates"], t("profile.rates"), ({ rates }) => ratesInWords(rates))];
    await (id ? profile.save(body, fields) : profile.create(url`/shipping-profiles/${name}`, body, taken));
    toast(t("profile.saved"));
    if (!signal.aborted) go("/shipping");
  });

  const remove = () =>
    ask(
      {
        title: t("profile.deleteAsk"),
        text: id === DEFAULT ? t("profile.deleteDefault") : t("profile.deleteText"),
        confirm: t("delete"),
      },
      async () => {
        await profile.remove().catch((error) => {
          if (codeOf(error) !== "IN_USE") throw error;
          const { sku } = error.problem;
          throw new Complaint(sku ? t("profile.usedByProduct", { sku }) : t("profile.usedBySale"));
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
    return html`<div role="group" aria-label=${t("rate.numbered", { number: i + 1 })}>${panel(
      `${i + 1}. ${destination(rows, i) || t("rate.someCountries")}`,
      html`${clash ? warning(clash) : nothing} ${row.countries ? countryPicker(`rates[${i}].countries`, row.countries) : nothing}
        <div class="fields">
          ${amount("fee", t("rate.fee"), { required: true, hint: t("rate.feeHint") })}
          ${amount("freeOver", t("rate.freeFrom"), { hint: t("rate.freeFromHint") })}
        </div>`,
      html`<div class="row">
        ${i ? rowsButton(t("rate.moveUp"), () => rows.splice(i - 1, 0, ...rows.splice(i, 1)), "quiet") : nothing}
        ${rows.length > 1 ? rowsButton(t("remove"), () => rows.splice(i, 1), "quiet") : nothing}
      </div>`,
    )}</div>`;
  }

  function additions() {
    const everywhere = rows.findIndex(({ countries }) => !countries);
    const addCountries = () => rows.splice(everywhere < 0 ? rows.length : everywhere, 0, { countries: [] });
    return html`${everywhere < 0 ? html`<p class="muted">${t("rate.nowhereElse")}</p>` : nothing}
      <div class="row" ?hidden=${rows.length >= MOST_RATES}>
        ${rowsButton(t("rate.addSome"), addCountries)}
        ${everywhere < 0 ? rowsButton(t("rate.addRest"), () => rows.push({})) : nothing}
      </div>`;
  }

  /** @param {ShippingProfile[]} others */
  function nameField(others) {
    const value = hasDefault(others) ? "" : DEFAULT;
    const hint = value ? t("profile.defaultHint", { name: DEFAULT }) : t("profile.nameHint");
    return html`<div class="card panel">${field("name", t("name"), { value, required: true, maxLength: 64, hint })}</div>`;
  }

  /** @param {typeof blank} stored */
  function view({ rates }) {
    rows ??= rates.map((rate) => ({ ...rate, fee: typedMoney(rate.fee), freeOver: typedMoney(rate.freeOver) }));
    return html`${header(title(), id ? changeButton(t("delete"), remove, { style: "danger" }) : nothing)}
      <p class="muted">${t("profile.howRatesApply")}</p>
      ${editForm({ saving, save, label: t("profile.save") }, html`${id ? nothing : nameField(others.value ?? [])} ${rows.map(rate)} ${additions()}`)}
      ${countryList()}`;
  }

  const title = () => (id ? t("profile.named", { name: id }) : t("profile.new"));
  return { title, view: () => loaded(others, () => loaded(profile, view)) };
}

/** @type {(row: Row, i: number, form: HTMLFormElement) => Partial<ShippingRate>} */
function toRate({ countries, fee, freeOver }, i, form) {
  if (countries) {
    const input = /** @type {HTMLInputElement} */ (form.elements.namedItem(`rates[${i}].countries`));
    takeCountries(input, countries);
    if (input.value) throw new Complaint(t("countries.unknown", { name: input.value }), input.name);
    if (!countries.length) throw new Complaint(t("countries.needed"), input.name);
  }
  return { countries, fee: toMoney(fee), freeOver: toMoney(freeOver || undefined) };
}
