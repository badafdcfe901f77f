import { money } from "../../core/format.js";
import { url } from "../../core/http.js";
import { t, textFor } from "../../core/language.js";
import { nameOf } from "../../core/names.js";
import { html, nothing } from "../../core/screen.js";
import { complaint } from "../../ui/complaint.js";
import { picture } from "../../ui/picture.js";
import { stepper } from "../../ui/stepper.js";
import { optionsLine } from "../products/choices.js";
import { mostUnits } from "./cart.js";
import { shortage } from "./shortage.js";

/** @type {Record<string, string>} */
const TONES = { IN_STOCK: "good", SHORT: "warn", OUT_OF_STOCK: "bad", UNAVAILABLE: "bad" };

/**
 * @param {CartLine} line
 * @param {import("./edits.js").Edits} edits
 */
export function cartLine(line, edits) {
  const { sku, selected, perBuyerLimit } = line;
  const title = nameOf(line);
  const removed = edits.isRemoved(sku);
  const error = edits.errorOf(sku);
  const change = (/** @type {import("./edits.js").Edit} */ edit) => edits.change(sku, edit);
  const remove = (/** @type {Event} */ event) => {
    const controls = /** @type {Element} */ (event.currentTarget).parentElement;
    edits.remove(line);
    // After the redraw, the keyboard goes on from Undo.
    queueMicrotask(() => controls?.querySelector("button")?.focus());
  };
  const named = html`<span class="unseen">: ${title}</span>`;
  const controls = removed
    ? html`<button class="button undo" aria-disabled=${edits.editing.busyWith(`undo ${sku}`)} @click=${() => edits.undo(line)}>${t("cart.undo")}${named}</button>
        <span class="muted small" role="status">${t("cart.removed")}</span>`
    : html`${stepper(title, line.quantity, mostUnits(line), (quantity) => change({ quantity }))}
        <button class="button quiet" @click=${remove}>${t("remove")}${named}</button>`;
  return html`<li class="line ${removed ? "removed" : ""}" aria-busy=${edits.editing.busyWith(`change ${sku}`)}>
    <input type="checkbox" aria-label=${t("cart.select", { title })} ?disabled=${removed} .checked=${selected && !removed}
      @change=${() => change({ selected: !selected })} />
    ${picture(line.imageUrl)}
    <div class="about">
      <a href=${url`#/products/${sku}`}>${line.title}</a>
      ${optionsLine(line)}
      <p class="row muted small">${t("cart.each", { price: money(line.unitPrice) })}
        <span class="badge ${TONES[line.availability] ?? ""}">${textFor("availability", line.availability) ?? t("availability.UNKNOWN")}</span></p>
      ${perBuyerLimit ? html`<p class="muted small">${t("sale.limit", { count: perBuyerLimit })}</p>` : nothing}
    </div>
    <p class="sum">${line.discount ? html`<s><span class="unseen">${t("sale.was")}</span> ${money(line.total + line.discount)}</s>` : nothing} <b>${money(line.total)}</b></p>
    <div class="row controls">${controls}</div>
    ${complaint(error, title)} ${removed ? nothing : shortage(line, change)}
  </li>`;
}
