// Hiding a product takes it out of the shop's catalogue, but a sale that has it goes on selling it.
import { action } from "../../core/action.js";
import { dateTime } from "../../core/format.js";
import { url } from "../../core/http.js";
import { resource } from "../../core/resource.js";
import { html, nothing } from "../../core/screen.js";
import { firstSellsAt } from "../../shop/sales/sale.js";
import { complaint } from "../../ui/complaint.js";
import { admin } from "../api.js";
import { hasBegun } from "../sales/stage.js";
import { rich, t } from "../texts.js";
import { changeButton } from "../ui/changes.js";
import { readAll } from "./search.js";

/**
 * Tells the admin of such sales, and offers to pause them.
 * @param {() => string[]} hiddenSkus
 * @param {AbortSignal} signal
 */
export function stillSelling(hiddenSkus, signal) {
  const pausing = action();
  /** @type {Resource<Sale[]>} */
  const sales = resource(async () => {
    /** @type {Sale[]} */
    const all = (await Promise.all(hiddenSkus().map((sku) => readAll("/sales", { sku }, signal)))).flat();
    return [...new Map(all.map((sale) => [sale.id, sale])).values()].filter(({ state }) => state !== "ENDED");
  });

  /** @param {Sale} terms */
  function notice(terms) {
    const { id, state, items, campaign } = terms;
    const sale = html`<a href=${url`#/sales/${id}`}>${campaign ?? items[0].title}</a>`;
    if (state === "PAUSED") return html`<p class="notice" role="status">${rich("product.salePaused", { sale })}</p>`;
    const pause = () => pausing.run(() => admin("POST", url`/sales/${id}/pause`).then(sales.reload), id);
    const others = items.filter(({ sku }) => !hiddenSkus().includes(sku)).length;
    return html`<div class="notice warn heading" role="alert">
        <p>
          ${rich(hasBegun(terms) ? "product.stillSells" : "product.willSell", { sale, time: dateTime(firstSellsAt(terms)) })}
          ${others ? t("product.pauseStopsOthers", { count: others }) : nothing}
        </p>
        ${changeButton(t("product.pauseSale"), pause, { busy: pausing.busyWith(id) })}
      </div>
      ${complaint(pausing.errorOf(id))}`;
  }

  const unknown = () => html`<div class="notice warn heading" role="alert">
    <p>${t("product.salesUnknown")}</p><button class="button" @click=${sales.reload}>${t("retry")}</button>
  </div>`;

  return { reload: sales.reload, view: () => (sales.error ? unknown() : sales.value?.map(notice)) };
}
