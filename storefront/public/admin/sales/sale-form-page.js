import { action } from "../../core/action.js";
import { go } from "../../core/app.js";
import { now } from "../../core/clock.js";
import { money } from "../../core/format.js";
import { url } from "../../core/http.js";
import { resource } from "../../core/resource.js";
import { html, nothing } from "../../core/screen.js";
import { queueHasOpened } from "../../shop/sales/sale.js";
import { field, submitted } from "../../ui/form.js";
import { loaded } from "../../ui/states.js";
import { admin, postOnce, refusedAt } from "../api.js";
import { compared } from "../conflict/fields.js";
import { editable } from "../editable.js";
import { readVariants } from "../products/search.js";
import { readProfiles } from "../shipping/profiles.js";
import { t } from "../texts.js";
import { editForm } from "../ui/changes.js";
import { countField, timeField, toNumber, toTime } from "../ui/inputs.js";
import { header, panel, warning } from "../ui/layout.js";
import { comparedRules, ruleFields, toRules } from "./rules.js";
import { saleItems } from "./sale-items.js";
import { comparedShipping, shippingFields, toShipping } from "./shipping.js";
import { hasBegun } from "./stage.js";

const AN_HOUR_MS = 3_600_000;
const A_DAY_MS = 86_400_000;

/**
 * A new sale, which starts with the product `?sku=` or all sizes of `?group=`. With an id, a sale to edit.
 * @param {Visit} visit
 */
export function open({ id, query, signal }) {
  /** @type {Partial<Sale>} */
  const blank = { endsAt: new Date(Math.ceil(now() / AN_HOUR_MS) * AN_HOUR_MS + A_DAY_MS).toISOString() };
  const sale = editable(url`/sales/${id}`, signal, id ? undefined : blank);
  const items = saleItems(signal);
  const firstItems = resource(async () => {
    const [sku, group] = [query.get("sku"), query.get("group")];
    if (sku) items.add([await admin("GET", url`/products/${sku}`, { signal })]);
    else if (group) items.add(await readVariants(group, signal));
    return true;
  });
  const profiles = readProfiles(signal);
  const shipping = shippingFields(!id);
  const rules = ruleFields();
  const saving = action();
  let resumed = false;

  const save = submitted(saving, async (values) => {
    const body = {
      items: items.toItems(),
      startsAt: toTime(values, "startsAt"),
      endsAt: toTime(values, "endsAt"),
      campaign: values.campaign ?? null,
      perBuyerLimit: toNumber(values.perBuyerLimit),
      paymentWindowSeconds: toNumber(values.paymentWindowSeconds),
      ...toShipping(values),
      ...toRules(values),
    };
    const saved = await (id ? sale.save(body, comparedTerms(), "PATCH") : postOnce("/sales", body)).catch((error) => {
      const short = body.items.findIndex(({ sku }) => sku === error.problem?.sku);
      return refusedAt(`items[${short}].quantity`, "INSUFFICIENT_STOCK")(error);
    });
    if (!signal.aborted) go(url`/sales/${saved.id}`);
  });

  /** @type {(sale: Partial<Sale>, profiles: ShippingProfile[]) => unknown} */
  const fields = (sale, profiles) => html`${items.view()}
    ${panel(
      t("saleForm.when"),
      html`<div class="fields">
      ${timeField("startsAt", t("starts"), sale.startsAt, { required: Boolean(id), hint: id ? undefined : t("saleForm.startsHint") })}
      ${timeField("endsAt", t("ends"), sale.endsAt, { required: true })}
      ${field("campaign", t("live.campaign"), { value: sale.campaign, maxLength: 128, hint: t("saleForm.campaignHint") })}
    </div>`,
    )}
    ${panel(
      t("live.terms"),
      html`<div class="fields">
      ${countField("perBuyerLimit", t("perBuyerLimit"), sale.perBuyerLimit ?? 1, { required: true })}
      ${countField("paymentWindowSeconds", t("saleForm.secondsToPay"), sale.paymentWindowSeconds ?? 900, { required: true })}
    </div>`,
    )}
    ${rules(sale, items.units())} ${shipping(sale, profiles, items.rows())}`;

  /** @param {Partial<Sale>} stored */
  function form(stored) {
    if (stored.items && !resumed) items.resume(stored.items);
    resumed = true;
    const label = t(id ? "saleForm.save" : "saleForm.create");
    return loaded(firstItems, () => loaded(profiles, (all) => editForm({ saving, save, label }, fields(stored, all))));
  }

  /** Says what can no longer change, before the API has to refuse it. */
  function limits() {
    const stored = id && /** @type {Sale | undefined} */ (sale.value);
    if (!stored) return nothing;
    if (hasBegun(stored)) return warning(t("saleForm.opened"));
    return queueHasOpened(stored) ? warning(t("saleForm.queueOpened")) : nothing;
  }

  const title = () => t(id ? "saleForm.edit" : "saleList.new");
  return { title, view: () => html`${header(title())}${limits()}${loaded(sale, form)}` };
}

/** Sorted, because the form puts a product's sizes together and that alone is no change. @param {Sale} sale */
const itemLines = ({ items }) =>
  items
    .map(({ sku, price, quantity }) => `${sku}: ${quantity} × ${money(price)}`)
    .sort()
    .join("\n");

const comparedTerms = () => [
  compared.custom(["items"], t("saleForm.items"), itemLines),
  compared.time("startsAt", t("starts")),
  compared.time("endsAt", t("ends")),
  compared.text("campaign", t("live.campaign")),
  compared.text("perBuyerLimit", t("perBuyerLimit")),
  compared.text("paymentWindowSeconds", t("saleForm.secondsToPay")),
  comparedShipping(),
  ...comparedRules(),
];
