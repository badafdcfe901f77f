import { dateTime } from "../../core/format.js";
import { url } from "../../core/http.js";
import { locale } from "../../core/language.js";
import { resource } from "../../core/resource.js";
import { html } from "../../core/screen.js";
import { field } from "../../ui/form.js";
import { empty } from "../../ui/states.js";
import { admin, adminList, postOnce, refusedAt } from "../api.js";
import { t, wordsFor } from "../texts.js";
import { changeButton, changeLink } from "../ui/changes.js";
import { ask } from "../ui/dialog.js";
import { countField } from "../ui/inputs.js";
import { count, listTable, tiles } from "../ui/layout.js";

export const PLACES = /** @type {const} */ (["available", "allocated", "held", "sold"]);

/** For a new product's first stock. @type {(name: string, label: string, options: import("../../ui/form.js").FieldOptions) => unknown} */
export const unitsField = (name, label, options) =>
  countField(name, label, undefined, { min: 0, max: 1_000_000_000, placeholder: "0", ...options });

/**
 * @param {string} sku
 * @param {AbortSignal} signal
 * @param {() => unknown} adjusted
 */
export function stockBox(sku, signal, adjusted) {
  /** @type {Resource<Stock>} */
  const stock = resource(() => admin("GET", url`/products/${sku}/stock`, { signal }));
  const movements = adminList(url`/products/${sku}/movements`, signal);
  /** Also after a try that got no answer, so that the admin sees whether it has counted. */
  const reload = () => Promise.all([stock.reload(), movements.reload(), adjusted()]);
  const adjust = () =>
    ask(
      {
        title: t("stock.adjust"),
        text: t("stock.adjustText"),
        confirm: t("stock.confirm"),
        fields: [
          countField("delta", t("stock.delta"), undefined, {
            required: true,
            min: undefined,
            hint: t("stock.deltaHint"),
          }),
          field("reason", t("stock.reason"), { required: true, maxLength: 255 }),
        ],
      },
      ({ delta, reason }, occasion) =>
        postOnce(url`/products/${sku}/adjustments`, { delta: Number(delta), reason }, { occasion }).catch(
          refusedAt("delta", "INSUFFICIENT_STOCK"),
        ),
    ).then(reload);

  /** @type {(place: (typeof PLACES)[number]) => [string, (movement: Movement) => unknown, string]} */
  const column = (place) => [
    t(`stock.${place}`),
    (movement) => movement[place].toLocaleString(locale(), { signDisplay: "exceptZero" }),
    "number",
  ];

  return {
    buttons: () => [
      changeButton(t("stock.adjust"), adjust),
      changeLink(t("product.putOnSale"), url`/new-sale?sku=${sku}`),
    ],
    counts: () => tiles(PLACES.map((place) => [t(`stock.${place}`), stock.value ? count(stock.value[place]) : "…"])),
    journal: () => html`<h2>${t("stock.journal")}</h2>
      ${listTable(movements, empty("truck", t("stock.none"), t("stock.noneText")), [
        [
          t("stock.what"),
          ({ kind, reason }) => html`${wordsFor("stock.kind", kind)}<p class="muted small">${reason}</p>`,
          "lead",
        ],
        [t("stock.when"), ({ at }) => dateTime(at)],
        ...PLACES.map(column),
      ])}`,
  };
}
