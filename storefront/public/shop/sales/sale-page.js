import { freshToken, session } from "../../account/session.js";
import { dateTime, money } from "../../core/format.js";
import { request, url } from "../../core/http.js";
import { t } from "../../core/language.js";
import { replaceHere } from "../../core/place.js";
import { poll, resource } from "../../core/resource.js";
import { html, nothing, redraw, redrawEvery } from "../../core/screen.js";
import { icon } from "../../ui/icon.js";
import { picture } from "../../ui/picture.js";
import { loaded } from "../../ui/states.js";
import { stepper } from "../../ui/stepper.js";
import { choiceRow, labelsOf, optionsLine, sharedOptionNames } from "../products/choices.js";
import { productOf } from "../products/look-up.js";
import { myStanding } from "../tickets/my-standing.js";
import { hasBoughtAll, isInLine } from "../tickets/standing.js";
import { ticketBox } from "../tickets/ticket-box.js";
import { unfinishedAttempt } from "./attempt.js";
import { buyBox } from "./buy-box.js";
import { isSolving, solveAhead } from "./entry.js";
import { countdown, earlyAccessNote, price, progress, stateBadge } from "./parts.js";
import { drawProof, rules } from "./rules.js";
import { cheapest, forMember, membersGoFirst, namesOf, nextMoment, pollMs, productsOf, stateOf } from "./sale.js";

const RETRY_MS = 2000;

/** @param {Visit} visit */
export function open({ id, query, signal }) {
  const mine = myStanding(id, signal);
  const purchase = buyBox(id, signal);
  const tickets = ticketBox(id, mine, signal);
  /** @type {ReturnType<typeof import("../queue/queue-box.js").queueBox> | undefined} */
  let queue;
  const proofOfDraw = drawProof(id, signal);
  /** @type {Resource<Sale>} */
  const sale = resource(async () => {
    // Renewed while the buyer waits, rather than at the press. Whoever is not signed in has none.
    freshToken().catch(() => {});
    /** @type {Sale} */
    const latest = await request("GET", url`/sales/${id}`, { signal });
    if (session() && latest.proofOfWork && latest.state !== "ENDED" && !mine.value?.ticket) solveAhead(id, signal);
    purchase.notice(latest);
    if (latest.mode === "QUEUE") {
      const { queueBox } = await import("../queue/queue-box.js");
      queue ??= queueBox(() => sale.value ?? latest, mine, signal);
    } else {
      tickets.notice(latest);
    }
    return latest;
  });
  poll(sale, signal, () => (sale.value ? pollMs(sale.value) : RETRY_MS));
  redrawEvery(100, signal);
  let sku = query.get("sku") ?? undefined;
  /** @type {number | undefined} */
  let quantity;

  /** What the buyer has chosen on this page, or else what they wait for. */
  function choice() {
    const held = isInLine(mine.value) ? mine.value : undefined;
    return { sku: sku ?? held?.sku, quantity: quantity ?? held?.quantity ?? 1 };
  }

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
        checked: item.sku === choice().sku,
        mark: item.soldOut ? "soldOut" : undefined,
        choose: () => choose(item.sku),
      }));
      return choiceRow(legend || t("sale.choose"), "sku", choices);
    });
    return html`<fieldset class="stack" ?disabled=${Boolean(unfinishedAttempt(id))}>${rows}</fieldset>`;
  }

  /** @param {Sale} sale */
  const buysEarly = (sale) => Boolean(mine.value?.member) && membersGoFirst(sale);

  /** The sale with the start that counts for this buyer. @param {Sale} sale */
  const ownView = (sale) => (buysEarly(sale) ? forMember(sale) : sale);

  /**
   * The buttons, and all that they have to say. In a queue, a member can both buy early and join.
   * @type {(sale: Sale, item: SaleItem | undefined, units: number) => unknown}
   */
  function boxes(sale, item, units) {
    const own = ownView(sale);
    if (sale.mode === "QUEUE") {
      const buys = (buysEarly(sale) && !hasBoughtAll(sale, mine.value)) || unfinishedAttempt(id);
      // The queue's box links to the order once the buyer's standing names it.
      const linksToOrder = !mine.value?.orderId;
      return html`${buys ? purchase.view(own, item, units, linksToOrder) : nothing} ${queue?.view(sale, item, units)}`;
    }
    return html`${tickets.takesOver(own, item) ? nothing : purchase.view(own, item, units)} ${tickets.view(own, item, units)}`;
  }

  /** @param {Sale} sale */
  function view(sale) {
    // The button goes on with an unfinished attempt, also one from another tab. So the page shows that attempt's choice.
    const unfinished = unfinishedAttempt(id);
    if (unfinished) ({ sku, quantity } = unfinished);
    const chosen = choice();
    const item = sale.items.length === 1 ? sale.items[0] : sale.items.find((each) => each.sku === chosen.sku);
    const shown = item ?? cheapest(sale);
    const own = ownView(sale);
    const next = nextMoment(own);
    const isRanked = sale.drawAt || sale.mode === "QUEUE";
    const setQuantity = (/** @type {number} */ wanted) => {
      quantity = wanted;
      redraw();
    };
    return html`<article class="detail ${sale.items.length > 1 || sale.mode === "QUEUE" ? "compact" : ""}">
      ${picture(shown.imageUrl, 1200)}
      <div class="stack">
        <p class="row">${stateBadge(own)} ${sale.campaign ? html`<a class="muted small" href=${url`#/campaigns/${sale.campaign}`}>${sale.campaign}</a>` : nothing}</p>
        <h1>${namesOf(sale).title}</h1>
        <div class="offer">${price(sale, item)} ${next ? countdown(next.label, next.at) : nothing} ${earlyAccessNote(sale, mine.value?.member)}</div>
        ${sale.shippingProfile || sale.shippingFee ? html`<p class="muted small">${t("sale.plusShipping")}</p>` : nothing}
        ${isRanked ? nothing : progress((item ?? sale).percentSold)} ${sale.items.length > 1 ? sizes(sale) : optionsLine(shown)}
        ${sale.perBuyerLimit > 1 ? html`<fieldset ?disabled=${Boolean(unfinished)}>${stepper(t("quantity"), chosen.quantity, sale.perBuyerLimit, setQuantity)}</fieldset>` : nothing}
        ${boxes(sale, item, chosen.quantity)}
        ${isSolving(id) ? html`<p class="muted small row" role="status"><span class="spinner"></span>${t("proof.solving")}</p>` : nothing}
        <p class="description">${productOf(shown.sku)?.description}</p>
        ${terms(sale)} ${isRanked ? proofOfDraw(sale) : nothing}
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
