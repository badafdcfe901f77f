import { freshToken } from "../../account/session.js";
import { dateTime, money } from "../../core/format.js";
import { request, url } from "../../core/http.js";
import { t } from "../../core/language.js";
import { replaceHere } from "../../core/place.js";
import { poll, resource } from "../../core/resource.js";
import { html, nothing, redraw, redrawEvery } from "../../core/screen.js";
import { badge } from "../../ui/badge.js";
import { icon } from "../../ui/icon.js";
import { picture } from "../../ui/picture.js";
import { loaded } from "../../ui/states.js";
import { stepper } from "../../ui/stepper.js";
import { choiceRow, labelsOf, optionsLine, sharedOptionNames } from "../products/choices.js";
import { productOf } from "../products/look-up.js";
import { unfinishedAttempt } from "./attempt.js";
import { buyBox } from "./buy-box.js";
import { countdown, price, progress } from "./parts.js";
import { drawProof, rules } from "./rules.js";
import { cheapest, namesOf, nextMoment, percentSold, productsOf, stateOf } from "./sale.js";
import { ticketBox } from "./ticket-box.js";

/** @type {Record<string, number>} */
const POLL_MS = { SCHEDULED: 5000, ENDED: 60_000 };
const LIVE_POLL_MS = 2000;

/** @param {Visit} visit */
export function open({ id, query, signal }) {
  const box = buyBox(id, signal);
  const tickets = ticketBox(id, signal);
  const proofOfDraw = drawProof(id, signal);
  /** @type {Resource<Sale>} */
  const sale = resource(async () => {
    // Renewed while the buyer waits, rather than at the press. Whoever is not signed in has none.
    freshToken().catch(() => {});
    const latest = await request("GET", url`/sales/${id}`, { signal });
    box.notice(latest);
    tickets.notice(latest);
    return latest;
  });
  poll(sale, signal, () => (sale.value && POLL_MS[stateOf(sale.value)]) ?? LIVE_POLL_MS);
  redrawEvery(100, signal);
  let sku = query.get("sku");
  let quantity = 1;

  /** The choice is in the URL, so that it outlasts a reload and signing in. @param {string} chosen */
  function choose(chosen) {
    sku = chosen;
    replaceHere(url`/sales/${id}?sku=${chosen}`);
    redraw();
  }

  /** One row for each product, with one button for each item. In a rush, that is quicker than a row for each option. @param {Sale} sale */
  function sizes(sale) {
    const products = productsOf(sale);
    const rows = products.map(({ title, items }) => {
      const labels = labelsOf(items);
      const legend = [products.length > 1 && title, sharedOptionNames(items).join(" / ")].filter(Boolean).join(" · ");
      /** @type {import("../products/choices.js").Choice[]} */
      const choices = items.map((item, i) => ({
        label: labels[i],
        checked: item.sku === sku,
        mark: item.soldOut ? "soldOut" : undefined,
        choose: () => choose(item.sku),
      }));
      return choiceRow(legend || t("sale.choose"), "sku", choices);
    });
    return html`<fieldset class="stack" ?disabled=${Boolean(unfinishedAttempt(id))}>${rows}</fieldset>`;
  }

  /** @param {Sale} sale */
  function view(sale) {
    // The button goes on with an unfinished attempt, also one from another tab. So the page shows that attempt's choice.
    const unfinished = unfinishedAttempt(id);
    if (unfinished) ({ sku, quantity } = unfinished);
    const item = sale.items.length === 1 ? sale.items[0] : sale.items.find((each) => each.sku === sku);
    const shown = item ?? cheapest(sale);
    const next = nextMoment(sale);
    const setQuantity = (/** @type {number} */ wanted) => {
      quantity = wanted;
      redraw();
    };
    return html`<article class="detail">
      ${picture(shown.imageUrl, 1200)}
      <div class="stack">
        <p class="row">${badge(stateOf(sale))} ${sale.campaign ? html`<a class="muted small" href=${url`#/campaigns/${sale.campaign}`}>${sale.campaign}</a>` : nothing}</p>
        <h1>${namesOf(sale).title}</h1>
        <div class="offer">${price(sale, item)} ${next ? countdown(next.label, next.at) : nothing}</div>
        ${sale.shippingProfile || sale.shippingFee ? html`<p class="muted small">${t("sale.plusShipping")}</p>` : nothing}
        ${sale.drawAt ? nothing : progress(item?.percentSold ?? percentSold(sale))} ${sale.items.length > 1 ? sizes(sale) : optionsLine(shown)}
        ${sale.perBuyerLimit > 1 ? html`<fieldset ?disabled=${Boolean(unfinished)}>${stepper(t("quantity"), quantity, sale.perBuyerLimit, setQuantity)}</fieldset>` : nothing}
        ${tickets.takesOver(sale, item) ? tickets.button(sale, item, quantity) : box.view(sale, item, quantity)} ${tickets.view(sale)}
        <p class="description">${productOf(shown.sku)?.description}</p>
        ${terms(sale)} ${sale.drawAt ? proofOfDraw() : nothing}
      </div>
    </article>`;
  }

  return { title: () => (sale.value ? namesOf(sale.value).title : t("nav.sales")), view: () => loaded(sale, view) };
}

/** @param {Sale} sale */
function shipping({ shippingProfile, shippingFee }) {
  if (shippingProfile) return t("sale.shippingByAddress");
  return shippingFee ? t("sale.shipping", { fee: money(shippingFee) }) : t("sale.noShipping");
}

/** @param {Sale} sale */
const terms = (sale) => html`<ul class="terms">
  ${rules(sale)}
  <li>${icon("person")}${t("sale.limit", { count: sale.perBuyerLimit })}</li>
  <li>${icon("truck")}${shipping(sale)}</li>
  <li>${icon("card")}${
    sale.paymentWindowSeconds < 120
      ? t("sale.paySeconds", { count: sale.paymentWindowSeconds })
      : t("sale.payMinutes", { count: Math.floor(sale.paymentWindowSeconds / 60) })
  }</li>
  ${
    stateOf(sale) === "ENDED"
      ? nothing
      : html`<li>${icon("clock")}${
          stateOf(sale) === "SCHEDULED"
            ? t("sale.startsAt", { time: dateTime(sale.startsAt) })
            : t("sale.endsAt", { time: dateTime(sale.endsAt) })
        }</li>`
  }
</ul>`;
