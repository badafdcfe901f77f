import { action } from "../../core/action.js";
import { url } from "../../core/http.js";
import { nameOf } from "../../core/names.js";
import { resource } from "../../core/resource.js";
import { html, nothing } from "../../core/screen.js";
import { submitted } from "../../ui/form.js";
import { loaded } from "../../ui/states.js";
import { toast } from "../../ui/toast.js";
import { editable } from "../editable.js";
import { keptOverReload, reloadKeeping } from "../pictures/hosts.js";
import { forAdmins } from "../role.js";
import { t } from "../texts.js";
import { editForm } from "../ui/changes.js";
import { header, panel } from "../ui/layout.js";
import { typedForm } from "../ui/typed.js";
import { comparedFields, draftOf, toDraft, toTyped } from "./draft.js";
import { productFields } from "./fields.js";
import { optionFields, toOptions } from "./options.js";
import { readVariants } from "./search.js";
import { copyToSizes, sharing } from "./sharing.js";
import { requireOwnOptions, sizesPanel } from "./sizes.js";
import { stillSelling } from "./still-selling.js";
import { stockBox } from "./stock.js";

/** @param {Visit} visit */
export function open({ id, signal }) {
  const kept = keptOverReload();
  const product = editable(url`/products/${id}`, signal, /** @type {Product | undefined} */ (undefined), kept?.version);
  /** @type {ReturnType<typeof productForm> | undefined} */
  let form;
  const stock = stockBox(id, signal, () => form?.variants.reload());
  const title = () => (product.value ? nameOf(product.value) : id);

  /** @param {Product} stored */
  function view(stored) {
    form ??= productForm(product, signal, kept?.values);
    return html`${header(title(), stock.buttons())} ${form.sales.view()} ${stock.counts()}
      ${sizesPanel(stored, form.variants, signal)} ${form.view()} ${stock.journal()}`;
  }

  return { title, view: () => loaded(product, view) };
}

/**
 * @param {Editable<Product>} product has been loaded
 * @param {AbortSignal} signal
 * @param {Typed} [kept] what was typed before the page reloaded itself
 */
function productForm(product, signal, kept) {
  const stored = () => /** @type {Product} */ (product.value);
  const { sku } = stored();
  const typed = typedForm(kept ?? toTyped(stored()));
  const saving = action();
  const reload = () =>
    saving.idle().then(() => reloadKeeping({ version: product.version(), values: typed.values }, signal));
  const fields = productFields(typed, signal, { reload, reloaded: Boolean(kept) });
  const variants = resource(async () => {
    const { group } = stored();
    return group ? readVariants(group, signal) : [];
  });
  /** None while the admin is moving the product to another group. */
  const otherSizes = () =>
    (typed.text("group") === stored().group && variants.value?.filter((each) => each.sku !== sku)) || [];
  const shared = sharing(typed);
  /** The other sizes that the last save was to hide as well. @type {string[]} */
  let hiddenWith = [];
  const sales = stillSelling(() => (stored().active === false ? [sku, ...hiddenWith] : []), signal);

  const save = submitted(saving, async () => {
    await fields.uploaded();
    const [before, others, options] = [stored(), otherSizes(), toOptions(typed)];
    // A product's first option makes it the first of a group, to which sizes can then be added.
    if (options && !before.options && !typed.text("group")) typed.set({ group: sku });
    if (options && JSON.stringify(options) !== JSON.stringify(before.options))
      requireOwnOptions(others, options, "optionValue0");
    const copied = shared.chosen(before, others);
    const draft = { ...draftOf(before), ...toDraft(typed), group: typed.text("group"), options };
    product.set(await product.save(draft, comparedFields()));
    hiddenWith = copied.some(({ names }) => names.includes("active")) ? others.map((each) => each.sku) : [];
    try {
      await copyToSizes(copied, stored(), others);
    } finally {
      sales.reload();
    }
    shared.finish();
    await variants.reload();
    toast(t(copied.length ? "sizes.saved" : "product.saved"));
  });

  const view = () =>
    editForm(
      { saving, save, label: t("product.save") },
      typed.watch([
        panel(t("details"), fields.details(), html`<span class="muted small">${sku}</span>`),
        fields.picture(),
        optionFields(typed),
        fields.orders(),
        otherSizes().length ? forAdmins(shared.view(stored(), otherSizes())) : nothing,
      ]),
    );

  return { view, variants, sales };
}
