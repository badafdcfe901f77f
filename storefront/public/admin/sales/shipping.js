// The part of a sale's form that says what shipping costs: a flat fee, or a profile's fee for the buyer's country.
import { money } from "../../core/format.js";
import { html, nothing, redraw } from "../../core/screen.js";
import { compared } from "../conflict/fields.js";
import { DEFAULT, hasDefault, profileChoices } from "../shipping/profiles.js";
import { t } from "../texts.js";
import { checkbox, moneyField, select, toMoney } from "../ui/inputs.js";
import { listed, panel, warning } from "../ui/layout.js";

/**
 * For a new sale the form proposes its products' profile, or else the default one, until the admin decides.
 * @param {boolean} isNew
 * @returns {(sale: Partial<Sale>, profiles: ShippingProfile[], products: {shippingProfile?: string}[]) => unknown}
 */
export function shippingFields(isNew) {
  /** The admin's choice, which is "" for a flat fee. @type {string | undefined} */
  let chosen;

  const choose = (/** @type {string} */ profile) => {
    chosen = profile;
    redraw();
  };

  return (sale, profiles, products) => {
    const named = [...new Set(products.flatMap(({ shippingProfile }) => shippingProfile ?? []))];
    const proposed = named[0] ?? (hasDefault(profiles) ? DEFAULT : "");
    const profile = chosen ?? (isNew ? proposed : (sale.shippingProfile ?? ""));
    const byCountry = Object.keys(profileChoices(profiles, profile || undefined)).map((name) => [
      name,
      t("live.byCountry", { profile: name }),
    ]);
    const hint = profile ? t("saleForm.byCountryHint") : undefined;
    const flat = html`${moneyField("shippingFee", t("live.shippingFee"), sale.shippingFee)}
      ${checkbox("requiresAddress", t("saleForm.needsAddress"), sale.requiresAddress)}`;
    return panel(
      t("saleForm.shipping"),
      html`<div class="fields" @input=${(/** @type {{target: HTMLInputElement}} */ { target }) => target.name === "shippingProfile" || (chosen = "")}>
        ${select("shippingProfile", t("saleForm.chargedAs"), { "": t("saleForm.flatFee"), ...Object.fromEntries(byCountry) }, profile, { change: choose, hint })}
        ${profile ? nothing : flat}
      </div>
      ${named.length > 1 ? warning(t("saleForm.severalProfiles", { names: listed(named) })) : nothing}`,
    );
  };
}

export const comparedShipping = () =>
  compared.custom(["shippingProfile", "shippingFee", "requiresAddress"], t("saleForm.shipping"), (sale) =>
    sale.shippingProfile
      ? t("live.byCountry", { profile: sale.shippingProfile })
      : `${money(sale.shippingFee ?? 0)}${sale.requiresAddress ? `\n${t("saleForm.needsAddress")}` : ""}`,
  );

/**
 * What is off is sent too, so that an edit removes it.
 * @param {Record<string, string>} values
 */
export const toShipping = (values) => ({
  shippingProfile: values.shippingProfile ?? null,
  shippingFee: toMoney(values.shippingFee) ?? 0,
  requiresAddress: "shippingProfile" in values || "requiresAddress" in values,
});
