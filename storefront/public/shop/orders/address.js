// An order's address, and the form that changes it.
import { call } from "../../account/session.js";
import { Complaint, url } from "../../core/http.js";
import { t } from "../../core/language.js";
import { html, nothing } from "../../core/screen.js";
import { addressForm, addressLines, addressPanel, sameAddress } from "../../ui/address.js";
import { titleOf } from "../products/look-up.js";

/**
 * @param {Resource<Order>} state
 * @param {(order: Order) => void} onSaved
 */
export function addressBox(state, onSaved) {
  /** The order's address as it was last shown. The open form hides it. @type {Address | undefined} */
  let seen;

  /** Stops once if someone else has saved an address meanwhile. @type {(path: string, wanted: Address) => Promise<void>} */
  async function requireAsSeen(path, wanted) {
    /** @type {Order} */
    const order = await call("GET", path);
    const stored = order.shippingAddress;
    if (!stored || sameAddress(stored, seen) || sameAddress(stored, wanted)) return;
    seen = stored;
    state.set(order);
    throw new Complaint(t("address.overtaken", { address: addressLines(stored).join(", ") }));
  }

  const form = addressForm(
    async (body) => {
      const path = url`/orders/${String(state.value?.id)}`;
      await requireAsSeen(path, body);
      const order = await call("PUT", `${path}/shipping-address`, { body });
      seen = order.shippingAddress;
      onSaved(order);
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
    if (!form.isOpen() && !form.isSaving()) seen = address;
    if (address) return addressPanel(form, address, changeable);
    return changeable ? addressPanel(form, offered, true, offered && offer(offered)) : nothing;
  }

  return { view, form };
}
