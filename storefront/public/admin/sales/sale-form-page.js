import { action } from "../../core/action.js";
import { go } from "../../core/app.js";
import { now } from "../../core/clock.js";
import { money } from "../../core/format.js";
import { url } from "../../core/http.js";
import { resource } from "../../core/resource.js";
import { html, nothing, redraw } from "../../core/screen.js";
import { field, submitted } from "../../ui/form.js";
import { loaded } from "../../ui/states.js";
import { admin, postOnce, refusedAt } from "../api.js";
import { readProfiles } from "../shipping/profiles.js";
import { changeButton, editForm } from "../ui/changes.js";
import { countField, moneyField, timeField, toMoney, toNumber, toTime } from "../ui/inputs.js";
import { header, panel } from "../ui/layout.js";
import { defenceFields, toDefences } from "./defences.js";
import { shippingFields, toShipping } from "./shipping.js";

const A_DAY_MS = 86_400_000;
const MOST_ITEMS = 200;

/**
 * A new sale, or with an id one that has not started.
 * @param {Visit} visit
 */
export function open({ id, query, signal }) {
  /** A removed row stays as a gap, so that the others keep what has been typed. @type {(Partial<SaleItem> | undefined)[]} */
  let rows = [{ sku: query.get("sku") ?? undefined }];
  const profiles = readProfiles(signal);
  const shipping = shippingFields(!id, signal);
  /** @type {Resource<Partial<Sale>>} */
  const draft = resource(async () => {
    await shipping.follow([query.get("sku") ?? ""]);
    if (!id) return { endsAt: new Date(Math.ceil(now() / 3_600_000) * 3_600_000 + A_DAY_MS).toISOString() };
    const sale = await admin("GET", url`/sales/${id}`, { signal });
    rows = sale.items;
    return sale;
  });
  /** @type {Resource<Listed<StockedProduct>>} */
  const suggestions = resource(() => admin("GET", "/products?limit=1000", { signal }));
  const saving = action();
  const defences = defenceFields();
  const rowCount = () => rows.filter(Boolean).length;

  const save = submitted(saving, async (values) => {
    const body = {
      items: rows.flatMap((row, i) =>
        row
          ? { sku: values[`sku${i}`], price: toMoney(values[`price${i}`]), quantity: toNumber(values[`quantity${i}`]) }
          : [],
      ),
      startsAt: toTime(values, "startsAt"),
      endsAt: toTime(values, "endsAt"),
      campaign: values.campaign ?? null,
      perBuyerLimit: toNumber(values.perBuyerLimit),
      paymentWindowSeconds: toNumber(values.paymentWindowSeconds),
      ...toShipping(values),
      ...toDefences(values),
    };
    const sale = await (id ? admin("PATCH", url`/sales/${id}`, { body }) : postOnce("/sales", body)).catch((error) => {
      const short = body.items.findIndex((/** @type {{sku: string}} */ { sku }) => sku === error.problem?.sku);
      return refusedAt(`items[${short}].quantity`, "INSUFFICIENT_STOCK")(error);
    });
    if (!signal.aborted) go(url`/sales/${sale.id}`);
  });

  /** @type {(i: number, row?: Partial<SaleItem>) => void} */
  function setRow(i, row) {
    rows[i] = row;
    redraw();
  }

  /** @param {Event} event */
  function followSkus({ currentTarget }) {
    const inputs = /** @type {Element} */ (currentTarget).querySelectorAll("input");
    shipping.follow([...inputs].filter(({ list }) => list).map(({ value }) => value.trim()));
  }

  /** @type {(row: Partial<SaleItem> | undefined, i: number) => unknown} */
  function itemRow(row, i) {
    if (!row) return nothing;
    const item = `items[${rows.slice(0, i).filter(Boolean).length}]`;
    return html`<div class="repeated" role="group" aria-label="Item ${i + 1}">
      ${field(`sku${i}`, "SKU", { value: row.sku, required: true, list: "skus", maxLength: 64, path: `${item}.sku` })}
      ${moneyField(`price${i}`, "Sale price", row.price, { required: true, path: `${item}.price` })}
      ${countField(`quantity${i}`, "Units", row.quantity, { required: true, path: `${item}.quantity` })}
      ${rowCount() > 1 ? changeButton("Remove", () => setRow(i)) : nothing}
    </div>`;
  }

  /** @type {(sale: Partial<Sale>, profiles: ShippingProfile[]) => unknown} */
  const fields = (sale, profiles) => html`${panel(
    "Items",
    html`<p class="muted small">For sizes, add one product for each. Their units leave the ordinary shelf until the sale is over.</p>
        <div class="stack" @change=${followSkus}>${rows.map(itemRow)}</div>`,
    rowCount() < MOST_ITEMS ? changeButton("Add an item", () => setRow(rows.length, {})) : nothing,
  )}
    <datalist id="skus">
      ${suggestions.value?.items.map(({ sku, title, price, stock }) => html`<option value=${sku}>${title}, ${money(price)}, ${stock.available} available</option>`)}
    </datalist>
    ${panel(
      "When",
      html`<div class="fields">
      ${timeField("startsAt", "Starts", sale.startsAt, { required: Boolean(id), hint: id ? undefined : "Leave it empty to open the sale now." })}
      ${timeField("endsAt", "Ends", sale.endsAt, { required: true })}
      ${field("campaign", "Campaign", { value: sale.campaign, maxLength: 128, hint: "The heading under which shoppers see it." })}
    </div>`,
    )}
    ${panel(
      "Terms",
      html`<div class="fields">
      ${countField("perBuyerLimit", "Limit for each buyer", sale.perBuyerLimit ?? 1, { required: true })}
      ${countField("paymentWindowSeconds", "Seconds to pay", sale.paymentWindowSeconds ?? 900, { required: true })}
    </div>`,
    )}
    ${shipping.view(sale, profiles)} ${defences(sale)}`;

  /** @param {Partial<Sale>} sale */
  const form = (sale) =>
    loaded(profiles, (all) =>
      editForm({ saving, save, label: id ? "Save changes" : "Create sale" }, fields(sale, all)),
    );

  const title = () => (id ? "Edit sale" : "New sale");
  return { title, view: () => html`${header(title())}${loaded(draft, form)}` };
}
