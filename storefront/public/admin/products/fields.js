// The fields that the forms of a new product and of a stored one have in common.
import { html, nothing } from "../../core/screen.js";
import { field } from "../../ui/form.js";
import { loaded } from "../../ui/states.js";
import { pictureField } from "../pictures/picture-field.js";
import { hasDefault, profileChoices, readProfiles } from "../shipping/profiles.js";
import { t } from "../texts.js";
import { checkbox, countField, moneyField, select, textArea } from "../ui/inputs.js";
import { panel } from "../ui/layout.js";
import { MOST_CATEGORIES } from "./draft.js";
import { readCategories } from "./search.js";

/**
 * @param {TypedForm} typed
 * @param {AbortSignal} signal
 * @param {import("../pictures/picture-field.js").Reloading} page
 */
export function productFields(typed, signal, page) {
  const { values } = typed;
  const { description } = values;
  const picture = pictureField(typed, "imageUrl", page);
  const categories = readCategories(signal);
  const profiles = readProfiles(signal);

  /** @param {number} i */
  const category = (i) =>
    field(`category${i}`, t(i ? "product.furtherCategory" : "product.category"), {
      value: values[`category${i}`],
      maxLength: 128,
      list: "categories",
    });

  /** @type {(all: ShippingProfile[], withArticleNumber: boolean) => unknown} */
  function orders(all, withArticleNumber) {
    const chosen = typed.text("shippingProfile");
    const choices = {
      "": t(hasDefault(all) ? "product.defaultProfile" : "product.noProfile"),
      ...profileChoices(all, chosen),
    };
    const hint = html`${t("product.profileHint")} <a href="#/shipping">${t(all.length ? "product.seeRates" : "profiles.setUp")}</a>`;
    return html`<div class="fields">
      ${select("shippingProfile", t("product.profile"), choices, chosen, { hint })}
      ${withArticleNumber ? field("merchantSku", t("product.merchantSku"), { value: values.merchantSku, maxLength: 128, hint: t("product.merchantSkuHint") }) : nothing}
      ${countField("perBuyerLimit", t("perBuyerLimit"), undefined, { value: values.perBuyerLimit, max: 1_000_000, hint: t("product.limitHint") })}
    </div>`;
  }

  return {
    /** Waits for a picture that is being uploaded. */
    uploaded: picture.address,

    /** @param {unknown} [more] fields that follow the price */
    details: (more) => html`<div class="fields">
        ${field("title", t("product.title"), { value: values.title, required: true, maxLength: 255 })}
        ${moneyField("price", t("product.price"), undefined, { value: values.price, required: true })} ${more}
        ${textArea("description", t("product.description"), description)}
      </div>
      <div class="fields filled">${typed.rows(["category"], MOST_CATEGORIES).map(category)}</div>
      <datalist id="categories">${categories.value?.map(({ name }) => html`<option value=${name}></option>`)}</datalist>
      <div class="fields">
        ${checkbox("active", t("product.active"), Boolean(values.active))}
        ${checkbox("saleOnly", t("product.saleOnly"), Boolean(values.saleOnly))}
      </div>`,

    picture: () => panel(t("product.picture"), picture.view(t("product.picture"))),

    orders: (withArticleNumber = true) =>
      panel(
        t("product.orders"),
        loaded(profiles, (all) => orders(all, withArticleNumber)),
      ),
  };
}
