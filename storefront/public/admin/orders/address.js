// An order's address, on the order's page.
import { url } from "../../core/http.js";
import { nothing } from "../../core/screen.js";
import { titleOf } from "../../shop/products/look-up.js";
import { addressForm, addressLines, addressPanel } from "../../ui/address.js";
import { admin, tagged } from "../api.js";
import { compared } from "../conflict/fields.js";
import { saver } from "../conflict/saver.js";
import { t } from "../texts.js";

/** The place is one row, because one person's street in the other's city would be nobody's address. */
const comparedFields = () => [
  compared.text("name", t("address.name")),
  compared.custom(["line1", "line2", "city", "region", "postalCode", "country"], t("address"), (address) =>
    addressLines({ ...address, name: undefined, phone: undefined }).join("\n"),
  ),
  compared.text("phone", t("address.phone")),
];

/**
 * @param {string} id
 * @param {Resource<Order>} state
 * @returns {(order: Order, changeable: boolean) => unknown}
 */
export function addressBox(id, state) {
  const path = url`/orders/${id}`;
  /** The address as it was last shown. The open form hides it. @type {Address} */
  let seen = {};
  const save = saver(async () => {
    const { version, tag } = await tagged("GET", path);
    return { version: version.shippingAddress ?? {}, tag };
  });

  const form = addressForm(
    async (address) => {
      const saved = await save({ version: seen }, address, comparedFields(), (body, ifMatch) =>
        admin("PUT", `${path}/shipping-address`, { body, ifMatch }),
      );
      if (saved) state.set(saved.answer);
      else await state.reload();
      seen = state.value?.shippingAddress ?? {};
    },
    (sku) => state.value && titleOf(state.value, sku ?? state.value.lines[0].sku),
  );

  return ({ shippingAddress }, changeable) => {
    if (!form.isOpen() && !form.isSaving()) seen = shippingAddress ?? {};
    return shippingAddress || changeable ? addressPanel(form, shippingAddress, changeable) : nothing;
  };
}
