import { action } from "../../core/action.js";
import { go } from "../../core/app.js";
import { Complaint, url } from "../../core/http.js";
import { html, nothing } from "../../core/screen.js";
import { field, submitted } from "../../ui/form.js";
import { toast } from "../../ui/toast.js";
import { keptOverReload, reloadKeeping, reloadOnLeaving } from "../pictures/hosts.js";
import { t } from "../texts.js";
import { editForm } from "../ui/changes.js";
import { toMoney } from "../ui/inputs.js";
import { header, panel } from "../ui/layout.js";
import { typedForm } from "../ui/typed.js";
import { toDraft, toTyped } from "./draft.js";
import { productFields } from "./fields.js";
import { productMaker, requireSku, toSkuPart } from "./maker.js";
import { newSizes } from "./new-sizes.js";
import { readVariants } from "./search.js";
import { unitsField } from "./stock.js";

/** Leaves room for the sizes' endings. */
const LONGEST_PROPOSED_SKU = 40;

/**
 * One form for a product, or for a group of products that are the sizes of one.
 * @param {Visit} visit
 */
export function open({ signal }) {
  const kept = keptOverReload();
  const typed = typedForm(kept ?? toTyped({}));
  const { values } = typed;
  const maker = productMaker(signal);
  const saving = action();
  const fields = productFields(typed, signal, { reload, reloaded: Boolean(kept) });
  const sku = () => values.sku ?? toSkuPart((values.title ?? "").slice(0, LONGEST_PROPOSED_SKU));
  const sizes = newSizes(typed, maker, () => sku().trim());
  let total = 0;

  async function reload() {
    await saving.idle();
    if (!maker.hasBegun()) return reloadKeeping(values, signal);
    // A reload would forget which products this form has made.
    reloadOnLeaving();
    toast(t("picture.allowed"));
  }

  /** The form's SKU names the group. @type {(draft: ProductDraft, group: string) => Promise<import("./maker.js").Wanted[]>} */
  async function wantedSizes(draft, group) {
    requireSku(group, "sku");
    const wanted = sizes.offered().map(({ key, options, sku, price, units }) => ({
      sku: sku.trim(),
      draft: { ...draft, merchantSku: undefined, group, options, price: toMoney(price) },
      units: Number(units ?? 0),
      field: `sku${key}`,
    }));
    if (!maker.hasBegun() && (await readVariants(group)).length) throw new Complaint(t("product.skuTaken"), "sku");
    return wanted;
  }

  const save = submitted(saving, async (sent) => {
    await fields.uploaded();
    const draft = toDraft(typed);
    const wanted = sizes.any()
      ? await wantedSizes(draft, sent.sku)
      : [{ sku: sent.sku, draft, units: Number(sent.units ?? 0), field: "sku" }];
    total = wanted.length;
    try {
      await maker.make(wanted);
    } finally {
      // From now on these must follow neither the title nor the language.
      if (maker.hasBegun()) typed.set({ sku: sent.sku, optionName0: sent.optionName0, optionName1: sent.optionName1 });
    }
    if (!signal.aborted) go(url`/products/${wanted[0].sku}`);
    toast(t("product.saved"));
  });

  const identity = () => [
    field("sku", t("product.sku"), {
      value: sku(),
      required: true,
      maxLength: 64,
      readOnly: maker.hasBegun(),
      hint: t(sizes.any() ? "product.stemHint" : "product.skuHint"),
    }),
    unitsField("units", t(sizes.any() ? "stock.unitsOfEach" : "stock.units"), {
      value: values.units,
      readOnly: maker.isStocked(sku().trim()) || (sizes.any() && maker.hasBegun()),
    }),
  ];

  function progress() {
    if (total < 2 || !maker.hasBegun()) return nothing;
    const done = t("sizes.progress", { done: maker.finishedCount(), total });
    return html`<p class="notice ${saving.busy ? "" : "warn"}" role="status">${done} ${saving.busy ? nothing : t("sizes.saveAgain")}</p>`;
  }

  const title = () => t("product.new");
  return {
    title,
    view: () => html`${header(title())}
      ${editForm(
        { saving, save, label: t("product.save") },
        typed.watch([
          panel(t("details"), fields.details(identity())),
          fields.picture(),
          sizes.view(),
          fields.orders(!sizes.any()),
          progress(),
        ]),
      )}`,
  };
}
