// An order's address, in the shop and in the console.
import { call } from "../../account/session.js";
import { url } from "../../core/http.js";
import { t } from "../../core/language.js";
import { html, nothing } from "../../core/screen.js";
import { addressForm, addressPanel } from "../../ui/address.js";
import { titleOf } from "../products/look-up.js";

/**
 * @param {Resource<Order>} state
 * @param {string} [routes] where the orders are in the API
 * @param {(order: Order) => void} [onSaved]
 */
export function addressBox(state, routes = "/orders", onSaved) {
  const form = addressForm(
    async (body) => {
      const order = await call("PUT", routes + url`/${String(state.value?.id)}/shipping-address`, { body });
      onSaved?.(order);
      state.set(order);
    },
    (sku) => state.value && titleOf(state.value, sku ?? state.value.lines[0].sku),
  );

  /** @param {Address} offered */
  const offer = (offered) => html`<p class="muted small">${t("address.last")}</p>
    <button class="button dark large" aria-disabled=${form.isSaving()} @click=${() => form.use(offered)}>${t("address.use")}</button>`;

  /**
   * @param {Order} order
   * @param {{changeable: boolean, offered?: Address}} rules an order without an address can take the offered one
   */
  function view({ shippingAddress: address }, { changeable, offered }) {
    if (address) return addressPanel(form, address, changeable);
    return changeable ? addressPanel(form, offered, true, offered && offer(offered)) : nothing;
  }

  return { view, form };
}
