// The part of a sale's form that says what shipping costs: a flat fee, or a profile's fee for the buyer's country.
import { url } from "../../core/http.js";
import { html, nothing, redraw } from "../../core/screen.js";
import { admin } from "../api.js";
import { DEFAULT, hasDefault, profileChoices } from "../shipping/profiles.js";
import { checkbox, moneyField, select, toMoney } from "../ui/inputs.js";
import { panel, warning } from "../ui/layout.js";

/**
 * For a new sale the form proposes its products' profile, or else the default one, until the admin decides.
 * @param {boolean} isNew
 * @param {AbortSignal} signal
 */
export function shippingFields(isNew, signal) {
  /** The admin's choice, which is "" for a flat fee. @type {string | undefined} */
  let chosen;
  /** The profiles that the sale's products name. @type {string[]} */
  let named = [];
  /** @type {Map<string, Promise<string | undefined>>} */
  const lookedUp = new Map();
  let latest = 0;

  /** @param {string} sku */
  function profileOf(sku) {
    const read = () =>
      admin("GET", url`/products/${sku}`, { signal }).then(
        (product) => product.shippingProfile,
        () => void lookedUp.delete(sku),
      );
    if (!lookedUp.has(sku)) lookedUp.set(sku, read());
    return lookedUp.get(sku);
  }

  /** @param {string[]} skus those that the form has now */
  async function follow(skus) {
    const mine = ++latest;
    const profiles = await Promise.all(skus.filter(Boolean).map(profileOf));
    if (mine === latest) named = [...new Set(profiles.filter((name) => name !== undefined))];
    redraw();
  }

  const choose = (/** @type {string} */ profile) => {
    chosen = profile;
    redraw();
  };

  /** @type {(sale: Partial<Sale>, profiles: ShippingProfile[]) => unknown} */
  function view(sale, profiles) {
    const proposed = named[0] ?? (hasDefault(profiles) ? DEFAULT : "");
    const profile = chosen ?? (isNew ? proposed : (sale.shippingProfile ?? ""));
    const byCountry = Object.keys(profileChoices(profiles, profile || undefined)).map((name) => [
      name,
      `By country: ${name}`,
    ]);
    const hint = profile ? "The buyer gives an address before paying, and it sets the fee." : undefined;
    const flat = html`${moneyField("shippingFee", "Shipping fee", sale.shippingFee)}
      ${checkbox("requiresAddress", "Needs an address before payment", sale.requiresAddress)}`;
    return panel(
      "Shipping",
      html`<div class="fields" @input=${(/** @type {{target: HTMLInputElement}} */ { target }) => target.name === "shippingProfile" || (chosen = "")}>
        ${select("shippingProfile", "Charged as", { "": "A flat fee", ...Object.fromEntries(byCountry) }, profile, { change: choose, hint })}
        ${profile ? nothing : flat}
      </div>
      ${named.length > 1 ? warning(`These products have different profiles, and a sale takes one: ${named.join(", ")}.`) : nothing}`,
    );
  }

  return { view, follow };
}

/**
 * What is off is sent too, so that an edit removes it.
 * @param {Record<string, string>} values
 */
export const toShipping = (values) => ({
  shippingProfile: values.shippingProfile ?? null,
  shippingFee: toMoney(values.shippingFee) ?? 0,
  requiresAddress: "shippingProfile" in values || "requiresAddress" in values,
});
