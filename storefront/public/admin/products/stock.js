import { dateTime } from "../../core/format.js";
import { url } from "../../core/http.js";
import { resource } from "../../core/resource.js";
import { html } from "../../core/screen.js";
import { field } from "../../ui/form.js";
import { empty } from "../../ui/states.js";
import { admin, adminList, postOnce, refusedAt } from "../api.js";
import { changeButton, changeLink } from "../ui/changes.js";
import { ask } from "../ui/dialog.js";
import { countField } from "../ui/inputs.js";
import { count, listTable, tiles, words } from "../ui/layout.js";

/** @type {[Exclude<keyof Stock, "total">, string][]} */
const PLACES = [
  ["available", "Available"],
  ["allocated", "In sales"],
  ["held", "Held"],
  ["sold", "Sold"],
];

/**
 * @param {string} sku
 * @param {AbortSignal} signal
 */
export function stockBox(sku, signal) {
  /** @type {Resource<Stock>} */
  const stock = resource(() => admin("GET", url`/products/${sku}/stock`, { signal }));
  const movements = adminList(url`/products/${sku}/movements`, signal);
  /** Also after a try that got no answer, so that the admin sees whether it has counted. */
  const reload = () => Promise.all([stock.reload(), movements.reload()]);
  const adjust = () =>
    ask(
      {
        title: "Adjust stock",
        text: "Changes the available units, and is written to the journal.",
        confirm: "Adjust",
        fields: [
          countField("delta", "Units to add", undefined, {
            required: true,
            min: undefined,
            hint: "A negative number removes units.",
          }),
          field("reason", "Reason", { required: true, maxLength: 255 }),
        ],
      },
      ({ delta, reason }, occasion) =>
        postOnce(url`/products/${sku}/adjustments`, { delta: Number(delta), reason }, { occasion }).catch(
          refusedAt("delta", "INSUFFICIENT_STOCK"),
        ),
    ).then(reload);

  /** @type {(place: (typeof PLACES)[number]) => [string, (movement: Movement) => unknown, string]} */
  const column = ([name, heading]) => [
    heading,
    (movement) => movement[name].toLocaleString("en", { signDisplay: "exceptZero" }),
    "number",
  ];

  return {
    buttons: () => [changeButton("Adjust stock", adjust), changeLink("Put on sale", url`/new-sale?sku=${sku}`)],
    counts: () => tiles(PLACES.map(([name, label]) => [label, stock.value ? count(stock.value[name]) : "…"])),
    journal: () => html`<h2>Stock journal</h2>
      ${listTable(movements, empty("truck", "No stock yet", "Adjust the stock when a delivery arrives."), [
        ["What", ({ kind, reason }) => html`${words(kind)}<p class="muted small">${reason}</p>`, "lead"],
        ["When", ({ at }) => dateTime(at)],
        ...PLACES.map(column),
      ])}`,
  };
}
