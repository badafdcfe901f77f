// Copies chosen fields of a product to the other sizes of its group, when the product is saved.
import { Complaint, url } from "../../core/http.js";
import { sentence } from "../../core/language.js";
import { html } from "../../core/screen.js";
import { toast } from "../../ui/toast.js";
import { tagged } from "../api.js";
import { differs } from "../conflict/fields.js";
import { saver } from "../conflict/saver.js";
import { t } from "../texts.js";
import { checkbox } from "../ui/inputs.js";
import { panel } from "../ui/layout.js";
import { comparedFields, draftOf, toDraft } from "./draft.js";
import { sizeOf } from "./parts.js";

/** @typedef {import("../conflict/fields.js").Compared} Compared */

/** Sizes seldom differ in these. A picture, a price or being hidden is often meant for one size only. */
const USUALLY_SHARED = ["title", "description", "categories"];
const SHARED = [...USUALLY_SHARED, "imageUrl", "price", "active"];

const sharedFields = () => comparedFields().filter(({ names }) => SHARED.includes(names[0]));
const boxOf = (/** @type {Compared} */ { names }) => `share.${names[0]}`;

/** @param {TypedForm} typed */
export function sharing(typed) {
  /**
   * Until the admin decides, a box is ticked when its field is edited and all sizes have had the same value.
   * @type {(field: Compared, stored: Product, others: Product[]) => boolean}
   */
  function isTicked(field, stored, others) {
    const decided = typed.values[boxOf(field)];
    if (decided !== undefined) return Boolean(decided);
    const edited = USUALLY_SHARED.includes(field.names[0]) && differs(field, stored, toDraft(typed));
    return edited && others.every((other) => !differs(field, stored, other));
  }

  return {
    /** @type {(stored: Product, others: Product[]) => unknown} */
    view: (stored, others) =>
      panel(
        t("sizes.share", { count: others.length + 1 }),
        html`<p class="muted small">${t("sizes.shareHint")}</p>
          <div class="row shared">${sharedFields().map((field) => checkbox(boxOf(field), field.label ?? "", isTicked(field, stored, others)))}</div>`,
      ),

    /** The ticked fields. They stay ticked until `finish`, so that a second save can complete the first. @type {(stored: Product, others: Product[]) => Compared[]} */
    chosen(stored, others) {
      const fields = others.length ? sharedFields().filter((field) => isTicked(field, stored, others)) : [];
      typed.set(Object.fromEntries(fields.map((field) => [boxOf(field), "on"])));
      return fields;
    },

    finish: () => typed.set(Object.fromEntries(sharedFields().map((field) => [boxOf(field), undefined]))),
  };
}

/**
 * @param {Compared[]} fields
 * @param {Product} source
 * @param {Product[]} sizes as this page last saw them.
 */
export async function copyToSizes(fields, source, sizes) {
  if (!fields.length) return;
  try {
    for (const size of sizes) await copyFields(fields, source, size);
  } catch (error) {
    // The page may be about to show a merged version, and then only a toast is left of this.
    toast(t("sizes.notAllSaved"));
    throw new Complaint(`${t("sizes.notAllSaved")} ${sentence(error)}`);
  }
}

/**
 * What someone else has saved in the size's other fields stays. If they have changed one of these, the admin chooses.
 * @param {Compared[]} fields
 * @param {Record<string, unknown>} source
 * @param {Product} size as this page last saw it
 */
async function copyFields(fields, source, size) {
  const path = url`/products/${size.sku}`;
  const draft = { ...draftOf(size), ...Object.fromEntries(fields.map(({ names: [name] }) => [name, source[name]])) };
  const labelled = fields.map((field) => ({ ...field, label: `${sizeOf(size)}: ${field.label}` }));
  // A field that the size did not have then may have been filled in since, so all of them are named.
  const unlabelled = comparedFields().flatMap(({ names, text }) =>
    fields.some((each) => each.names[0] === names[0]) ? [] : { names, text },
  );
  const save = saver(() => tagged("GET", path));
  await save({ version: size }, draft, [...labelled, ...unlabelled], (body, ifMatch) =>
    tagged("PUT", path, { body, ifMatch }),
  );
}
