// An order's address, in the shop and in the console.
import { call } from "../../account/session.js";
import { url } from "../../core/http.js";
import { t } from "../../core/language.js";
import { html, nothing } from "../../core/screen.js";
import { addressForm, writtenAddress } from "../../ui/address.js";
import { titleOf } from "../products/look-up.js";

/**
 * @param {Resource<Order>} state
 * @param {string} [routes] where the orders are in the API
 */
export function addressBox(state, routes = "/orders") {
  const form = addressForm(
    async (body) => state.set(await call("PUT", routes + url`/${String(state.value?.id)}/shipping-address`, { body })),
    (sku) => state.value && titleOf(state.value, sku ?? state.value.lines[0].sku),
  );

  /**
   * @param {Order} order
   * @param {{changeable: boolean, offered?: Address}} rules an order without an address can take the offered one
   */
  function view({ shippingAddress: address }, { changeable, offered }) {
    if (!address && !changeable) return nothing;
    const open = changeable && form.isOpen();
    const shown = address ?? offered;
    const offer = () => html`<p class="muted small">${t("address.last")}</p>
      <button class="button dark large" aria-disabled=${form.isSaving()} @click=${() => offered && form.use(offered)}>${t("address.use")}</button>`;
    return html`<section class="card panel stack">
      <div class="heading">
        <h2>${t("address")}</h2>
        ${changeable && !open ? html`<button class="button" @click=${() => form.open(shown)}>${t(shown ? "address.change" : "address.add")}</button>` : nothing}
      </div>
      ${open ? form.view(Boolean(shown)) : html`${shown ? writtenAddress(shown) : nothing} ${shown && !address ? offer() : nothing}`}
    </section>`;
  }

  return { view, form };
}
