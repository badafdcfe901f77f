import { action } from "../../core/action.js";
import { go } from "../../core/app.js";
import { url } from "../../core/http.js";
import { resource } from "../../core/resource.js";
import { html, nothing, redraw } from "../../core/screen.js";
import { field, submitted } from "../../ui/form.js";
import { loaded } from "../../ui/states.js";
import { toast } from "../../ui/toast.js";
import { admin, postOnce, refusedAt } from "../api.js";
import { editable } from "../editable.js";
import { changeButton, editForm } from "../ui/changes.js";
import { ask } from "../ui/dialog.js";
import {
  checkbox,
  countField,
  moneyField,
  select,
  textArea,
  timeField,
  toMoney,
  toNumber,
  toTime,
} from "../ui/inputs.js";
import { counted, header, panel } from "../ui/layout.js";
import { codesPanel } from "./codes.js";
import { OFFERS } from "./offers.js";
import { stateOf, unknownSkusWarning } from "./state.js";

const TYPES = Object.fromEntries(Object.entries(OFFERS).map(([type, { name }]) => [type, name]));
const USUAL_PRIORITY = 100;
const BY_CODE = { code: "With a coupon code", codesOnly: "With single-use codes only" };

/** @param {Visit} visit */
export function open({ id, signal }) {
  const path = url`/promotions/${id}`;
  /** @type {Partial<Promotion> & {type: string}} */
  const blank = { type: "PERCENT_OFF" };
  const draft = editable(path, signal, id ? undefined : blank);
  /** Read apart from the draft, so that it can be read again without touching the form. @type {Resource<Promotion> | undefined} */
  const stored = id ? resource(() => admin("GET", path, { signal })) : undefined;
  const codes = stored && codesPanel(id, stored.reload);
  const saving = action();
  /** @type {string | undefined} */
  let chosenWay;
  const chooseWay = (/** @type {string} */ way) => {
    chosenWay = way;
    redraw();
  };

  const save = submitted(saving, async (values) => {
    const { name, type, group } = values;
    const body = {
      ...{ name, type, group, stop: "stop" in values },
      code: values.code?.toUpperCase(),
      codesOnly: values.way === "codesOnly" || undefined,
      ...OFFERS[type].read(values),
      skus: values.skus?.split(/[\s,]+/).filter(Boolean),
      categories: values.categories?.split(/\s*\n\s*/),
      minSubtotal: toMoney(values.minSubtotal),
      priority: toNumber(values.priority) ?? USUAL_PRIORITY,
      maxUses: toNumber(values.maxUses),
      maxUsesPerBuyer: toNumber(values.maxUsesPerBuyer),
      startsAt: toTime(values, "startsAt"),
      endsAt: toTime(values, "endsAt"),
    };
    /** @type {Promotion} */
    const saved = await (id ? draft.save(body) : postOnce("/promotions", body)).catch(
      refusedAt("code", "CODE_TAKEN", "Another promotion has this code."),
    );
    toast("The promotion is saved.");
    await stored?.reload();
    // Its own page has the button for its codes, and names the SKUs that no product has.
    const unfinished = (saved.codesOnly && !saved.codes) || saved.unknownSkus;
    if (!signal.aborted) go(unfinished ? url`/promotions/${saved.id}` : "/promotions");
  });

  const remove = () =>
    ask(
      {
        title: "Delete this promotion?",
        text: "Orders keep their discounts, and its codes stop working.",
        confirm: "Delete",
      },
      async () => {
        await draft.remove();
        go("/promotions");
      },
    );

  /** @param {Partial<Promotion> & {type: string}} terms */
  function entry({ code, codesOnly }) {
    const way = chosenWay ?? (codesOnly ? "codesOnly" : code ? "code" : "automatic");
    const hint = way === "codesOnly" ? "You generate them once the promotion is saved." : undefined;
    // One that has single-use codes cannot start to apply without them.
    const ways = stored?.value?.codes ? BY_CODE : { automatic: "By itself", ...BY_CODE };
    return html`${select("way", "It applies", ways, way, { change: chooseWay, hint })}
      ${way === "code" ? field("code", "Coupon code", { value: code, required: true, maxLength: 64 }) : nothing}`;
  }

  /** @param {Partial<Promotion> & {type: string}} terms */
  const fields = (terms) => html`${panel(
    "Offer",
    html`<div class="fields">
      ${field("name", "Name", { value: terms.name, required: true, maxLength: 255, hint: "Shoppers see it in their carts." })}
      ${select("type", "Type", TYPES, terms.type, { change: (type) => draft.set({ ...terms, type }) })}
      ${moneyField("minSubtotal", "Least spend", terms.minSubtotal)} ${OFFERS[terms.type]?.fields(terms)}
    </div>`,
  )}
    ${panel(
      "Products",
      html`<p class="muted small">With both left empty, it applies to everything.</p>
      ${textArea("skus", "SKUs", terms.skus?.join(", "), "Separated by commas or spaces.")}
      ${stored?.value ? unknownSkusWarning(stored.value) : nothing}
      ${textArea("categories", "Categories", terms.categories?.join("\n"), "One on each line.")}`,
    )}
    ${panel(
      "Who and when",
      html`<div class="fields">
      ${entry(terms)}
      ${countField("maxUses", "Uses in all", terms.maxUses)} ${countField("maxUsesPerBuyer", "Uses for each buyer", terms.maxUsesPerBuyer)}
      ${timeField("startsAt", "Starts", terms.startsAt)} ${timeField("endsAt", "Ends", terms.endsAt)}
    </div>`,
    )}
    ${panel(
      "With other promotions",
      html`<div class="fields">
      ${countField("priority", "Priority", terms.priority ?? USUAL_PRIORITY, { min: undefined, hint: "Lower ones apply first." })}
      ${field("group", "Group", { value: terms.group, maxLength: 128, hint: "Of one group only the best applies." })}
      ${checkbox("stop", "No later one applies after it", terms.stop)}
    </div>`,
    )}`;

  /** @param {Partial<Promotion> & {type: string}} terms */
  const view = (terms) => html`${header(title(), id ? changeButton("Delete", remove, { style: "danger" }) : nothing)}
    ${stored?.value ? html`<div class="row">${stateOf(stored.value)}<span class="muted small">Used by ${counted(stored.value.uses, "order")}</span></div>${codes?.(stored.value)}` : nothing}
    ${editForm({ saving, save, label: "Save promotion" }, fields(terms))}`;

  const title = () => stored?.value?.name ?? (id ? "Promotion" : "New promotion");
  return { title, view: () => (stored ? loaded(stored, () => loaded(draft, view)) : loaded(draft, view)) };
}
