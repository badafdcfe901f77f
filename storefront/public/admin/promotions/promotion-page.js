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
import { t, wordsFor } from "../texts.js";
import { changeButton, editForm } from "../ui/changes.js";
import { ask } from "../ui/dialog.js";
import { checkbox, countField, moneyField, select, timeField, toMoney, toNumber, toTime } from "../ui/inputs.js";
import { header, panel } from "../ui/layout.js";
import { codesPanel } from "./codes.js";
import { comparedFields } from "./compared.js";
import { OFFERS } from "./offers.js";
import { scopeFields, toScope } from "./scope.js";
import { stateOf, unknownSkusWarning } from "./state.js";

const USUAL_PRIORITY = 100;

const types = () => Object.fromEntries(Object.keys(OFFERS).map((type) => [type, wordsFor("offerType", type)]));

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
  const scope = scopeFields(signal);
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
      ...toScope(values),
      minSubtotal: toMoney(values.minSubtotal),
      priority: toNumber(values.priority) ?? USUAL_PRIORITY,
      maxUses: toNumber(values.maxUses),
      maxUsesPerBuyer: toNumber(values.maxUsesPerBuyer),
      startsAt: toTime(values, "startsAt"),
      endsAt: toTime(values, "endsAt"),
    };
    /** @type {Promotion} */
    const saved = await (id ? draft.save(body, comparedFields()) : postOnce("/promotions", body)).catch(
      refusedAt("code", "CODE_TAKEN", t("cause.CODE_TAKEN")),
    );
    toast(t("promotion.saved"));
    await stored?.reload();
    // Its own page has the button for its codes, and names the SKUs that no product has.
    const unfinished = (saved.codesOnly && !saved.codes) || saved.unknownSkus;
    if (!signal.aborted) go(unfinished ? url`/promotions/${saved.id}` : "/promotions");
  });

  const remove = () =>
    ask(
      {
        title: t("promotion.deleteAsk"),
        text: t("promotion.deleteText"),
        confirm: t("delete"),
      },
      async () => {
        await draft.remove();
        go("/promotions");
      },
    );

  /** @param {Partial<Promotion> & {type: string}} terms */
  function entry({ code, codesOnly }) {
    const way = chosenWay ?? (codesOnly ? "codesOnly" : code ? "code" : "automatic");
    const hint = way === "codesOnly" ? t("promotion.codesLater") : undefined;
    const byCode = { code: t("promotion.byCode"), codesOnly: t("promotion.codesOnly") };
    // One that has single-use codes cannot start to apply without them.
    const ways = stored?.value?.codes ? byCode : { automatic: t("promotion.automatic"), ...byCode };
    return html`${select("way", t("promotion.way"), ways, way, { change: chooseWay, hint })}
      ${way === "code" ? field("code", t("promotion.code"), { value: code, required: true, maxLength: 64 }) : nothing}`;
  }

  /** @param {Partial<Promotion> & {type: string}} terms */
  const fields = (terms) => html`${panel(
    t("offer"),
    html`<div class="fields">
      ${field("name", t("name"), { value: terms.name, required: true, maxLength: 255, hint: t("promotion.nameHint") })}
      ${select("type", t("offer.type"), types(), terms.type, { change: (type) => draft.set({ ...terms, type }) })}
      ${moneyField("minSubtotal", t("offer.leastSpend"), terms.minSubtotal)} ${OFFERS[terms.type]?.fields(terms)}
    </div>`,
  )}
    ${scope(terms, stored?.value ? unknownSkusWarning(stored.value) : nothing)}
    ${panel(
      t("promotion.whoAndWhen"),
      html`<div class="fields">
      ${entry(terms)}
      ${countField("maxUses", t("promotion.maxUses"), terms.maxUses)} ${countField("maxUsesPerBuyer", t("promotion.maxUsesPerBuyer"), terms.maxUsesPerBuyer)}
      ${timeField("startsAt", t("starts"), terms.startsAt)} ${timeField("endsAt", t("ends"), terms.endsAt)}
    </div>`,
    )}
    ${panel(
      t("promotion.withOthers"),
      html`<div class="fields">
      ${countField("priority", t("promotion.priority"), terms.priority ?? USUAL_PRIORITY, { min: undefined, hint: t("promotion.priorityHint") })}
      ${field("group", t("promotion.group"), { value: terms.group, maxLength: 128, hint: t("promotion.groupHint") })}
      ${checkbox("stop", t("promotion.stop"), terms.stop)}
    </div>`,
    )}`;

  /** @param {Partial<Promotion> & {type: string}} terms */
  const view = (terms) => html`${header(title(), id ? changeButton(t("delete"), remove, { style: "danger" }) : nothing)}
    ${stored?.value ? html`<div class="row">${stateOf(stored.value)}<span class="muted small">${t("promotion.usedBy", { count: stored.value.uses })}</span></div>${codes?.(stored.value)}` : nothing}
    ${editForm({ saving, save, label: t("promotion.save") }, fields(terms))}`;

  const title = () => stored?.value?.name ?? (id ? t("promotion") : t("promotion.new"));
  return { title, view: () => (stored ? loaded(stored, () => loaded(draft, view)) : loaded(draft, view)) };
}
