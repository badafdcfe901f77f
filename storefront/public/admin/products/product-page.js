import { action } from "../../core/action.js";
import { go } from "../../core/app.js";
import { Complaint, url } from "../../core/http.js";
import { html, nothing } from "../../core/screen.js";
import { field, submitted } from "../../ui/form.js";
import { loaded } from "../../ui/states.js";
import { toast } from "../../ui/toast.js";
import { editable } from "../editable.js";
import { hasDefault, profileChoices, readProfiles } from "../shipping/profiles.js";
import { editForm } from "../ui/changes.js";
import { checkbox, countField, moneyField, select, textArea, toMoney, toNumber } from "../ui/inputs.js";
import { header, panel } from "../ui/layout.js";
import { stockBox } from "./stock.js";

const SKU = /^[\w.-]+$/;

/**
 * A new product, or with an id the one of that SKU.
 * @param {Visit} visit
 */
export function open({ id, signal }) {
  const product = editable(url`/products/${id}`, signal, id ? undefined : /** @type {Partial<Product>} */ ({}));
  const profiles = readProfiles(signal);
  const stock = id ? stockBox(id, signal) : undefined;
  const saving = action();

  const save = submitted(saving, async (values) => {
    const { sku, title, description, imageUrl, category, merchantSku, shippingProfile } = values;
    const body = {
      ...{ title, description, imageUrl, category, merchantSku, shippingProfile },
      price: toMoney(values.price),
      perBuyerLimit: toNumber(values.perBuyerLimit),
      active: "active" in values,
      saleOnly: "saleOnly" in values,
    };
    if (id) {
      product.set(await product.save(body));
    } else {
      if (!SKU.test(sku)) throw new Complaint("This has a character that a SKU cannot have.", "sku");
      await product.create(url`/products/${sku}`, body, new Complaint("Another product has this SKU.", "sku"));
      if (!signal.aborted) go(url`/products/${sku}`);
    }
    toast("The product is saved.");
  });

  /** @param {Partial<Product>} product */
  const details = (product) => html`<div class="fields">
    ${id ? nothing : field("sku", "SKU", { required: true, maxLength: 64, hint: "Letters, digits, dots, dashes and underscores." })}
    ${field("title", "Title", { value: product.title, required: true, maxLength: 255 })}
    ${moneyField("price", "Price", product.price, { required: true })}
    ${field("category", "Category", { value: product.category, maxLength: 128 })}
    ${field("imageUrl", "Picture", { value: product.imageUrl, maxLength: 2048, wide: true, hint: "A path, or a URL on a host in DOORBUSTER_IMAGE_ORIGINS." })}
    ${textArea("description", "Description", product.description)}
    ${checkbox("active", "Show it in the shop", product.active ?? true)} ${checkbox("saleOnly", "Sell it in flash sales only", product.saleOnly)}
  </div>`;

  /** @type {(product: Partial<Product>, profiles: ShippingProfile[]) => unknown} */
  function orders({ shippingProfile, merchantSku, perBuyerLimit }, profiles) {
    const unnamed = hasDefault(profiles) ? "The default profile" : "None: no address, no fee";
    const hint = html`It sets the fee by country. <a href="#/shipping">${profiles.length ? "See the rates" : "Set up shipping"}</a>`;
    return html`<div class="fields">
      ${select("shippingProfile", "Shipping profile", { "": unnamed, ...profileChoices(profiles, shippingProfile) }, shippingProfile, { hint })}
      ${field("merchantSku", "Your article number", { value: merchantSku, maxLength: 128, hint: "Orders repeat it for the warehouse." })}
      ${countField("perBuyerLimit", "Limit for each buyer", perBuyerLimit, { hint: "Over all their carts. Flash sales have their own." })}
    </div>`;
  }

  /** @type {(product: Partial<Product>, profiles: ShippingProfile[]) => unknown} */
  const view = (product, profiles) => html`${header(title(), stock?.buttons())} ${stock?.counts()}
    ${editForm({ saving, save, label: "Save product" }, [
      panel("Details", details(product), html`<span class="muted small">${id}</span>`),
      panel("Orders and shipping", orders(product, profiles)),
    ])}
    ${stock?.journal()}`;

  const title = () => product.value?.title ?? (id || "New product");
  return { title, view: () => loaded(product, (value) => loaded(profiles, (all) => view(value, all))) };
}
