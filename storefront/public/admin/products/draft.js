// A product as a PUT takes it, as its form holds it, and as a conflict shows it.
import { compared } from "../conflict/fields.js";
import { t } from "../texts.js";
import { toMoney, toNumber, typedMoney } from "../ui/inputs.js";
import { numbered } from "../ui/typed.js";

export const MOST_CATEGORIES = 32;

/** What an answer has and a PUT does not take. `category` is only the first of `categories`. */
const DERIVED = ["sku", "currency", "inStock", "stock", "variants", "category"];

/** A PUT replaces the whole product, so each one starts from all that is stored. @type {(product: Product) => ProductDraft} */
export const draftOf = (product) =>
  /** @type {ProductDraft} */ (Object.fromEntries(Object.entries(product).filter(([name]) => !DERIVED.includes(name))));

/** @type {(product: Partial<Product>) => Typed} */
export const toTyped = ({ title, description, imageUrl, group, merchantSku, shippingProfile, ...product }) => ({
  ...{ title, description, imageUrl, group, merchantSku, shippingProfile },
  price: typedMoney(product.price),
  perBuyerLimit: product.perBuyerLimit?.toString(),
  active: product.active === false ? "" : "on",
  saleOnly: product.saleOnly ? "on" : "",
  ...numbered("category", product.categories ?? []),
  ...numbered("optionName", Object.keys(product.options ?? {})),
  ...numbered("optionValue", Object.values(product.options ?? {})),
});

/** All but the group and the options. @type {(typed: TypedForm) => ProductDraft} */
export const toDraft = ({ text, rows }) => ({
  title: text("title"),
  price: toMoney(text("price")),
  description: text("description"),
  imageUrl: text("imageUrl"),
  categories: [...new Set(rows(["category"], MOST_CATEGORIES).flatMap((i) => text(`category${i}`) ?? []))],
  active: Boolean(text("active")),
  saleOnly: Boolean(text("saleOnly")),
  merchantSku: text("merchantSku"),
  shippingProfile: text("shippingProfile"),
  perBuyerLimit: toNumber(text("perBuyerLimit")),
});

/** @param {ProductDraft} product */
const optionLines = ({ options = {} }) =>
  Object.entries(options)
    .map(([name, value]) => `${name}: ${value}`)
    .join("\n");

export const comparedFields = () => [
  compared.text("title", t("product.title")),
  compared.money("price", t("product.price")),
  compared.text("description", t("product.description")),
  compared.text("imageUrl", t("product.picture")),
  compared.list("categories", t("product.categories")),
  compared.flag("active", t("product.active")),
  compared.flag("saleOnly", t("product.saleOnly")),
  compared.text("group", t("product.group")),
  compared.custom(["options"], t("product.options"), optionLines),
  compared.text("shippingProfile", t("product.profile")),
  compared.text("merchantSku", t("product.merchantSku")),
  compared.text("perBuyerLimit", t("perBuyerLimit")),
];
