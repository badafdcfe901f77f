import { now } from "../../core/clock.js";
import { dateTime, money } from "../../core/format.js";
import { url } from "../../core/http.js";
import { poll, resource } from "../../core/resource.js";
import { html, nothing } from "../../core/screen.js";
import { namesOf } from "../../shop/sales/sale.js";
import { badge } from "../../ui/badge.js";
import { complaint } from "../../ui/complaint.js";
import { loaded } from "../../ui/states.js";
import { admin } from "../api.js";
import { changeButton } from "../ui/changes.js";
import { count, facts, header, panel, table, tiles } from "../ui/layout.js";
import { BANDS, chart, withSample } from "./chart.js";
import { saleControls } from "./controls.js";
import { defenceFacts } from "./defences.js";
import { drawPanel } from "./draw.js";
import { funnelView } from "./funnel.js";
import { takings } from "./statement.js";

const LIVE_POLL_MS = 800;
const SLOW_POLL_MS = 5000;

/** @param {Visit} visit */
export function open({ id, signal }) {
  const read = (part = "") => admin("GET", url`/sales/${id}` + part, { signal });
  /** @type {import("./chart.js").Sample[]} */
  let samples = [];
  /** @type {(() => unknown) | undefined} */
  let draw;
  /** @type {Resource<{sale: Sale, audit: Audit}>} */
  const live = resource(async () => {
    const [sale, audit] = await Promise.all([read(), read("/audit")]);
    samples = withSample(samples, { ...audit, items: [], at: now() });
    if (sale.drawAt) draw ??= drawPanel(id, signal);
    return { sale, audit };
  });
  /** @type {Resource<Statement>} */
  const statement = resource(() => read("/statement"));
  poll(live, signal, () => (live.value?.audit.settled ? SLOW_POLL_MS : LIVE_POLL_MS));
  poll(statement, signal, () => SLOW_POLL_MS);
  /** @type {Resource<Record<string, number>>} */
  const funnel = resource(() => read("/funnel"));
  poll(funnel, signal, () => SLOW_POLL_MS);
  const controls = saleControls(id, live.reload);

  /** @type {(sale: Sale, audit: Audit) => unknown} */
  function items(sale, audit) {
    const rows = audit.items.map((counts) => ({ ...sale.items.find((item) => item.sku === counts.sku), ...counts }));
    /** @type {(band: [keyof Counts, string]) => [string, (row: Counts) => unknown, string]} */
    const column = ([name, heading]) => [heading, (row) => count(row[name]), "number"];
    return table(rows, [
      ["Item", ({ sku, title }) => html`<a href=${url`#/products/${sku}`}>${title ?? sku}</a>`, "lead"],
      ["Price", ({ price }) => money(price ?? 0), "number"],
      column(["quantity", "Units"]),
      ...BANDS.map(column),
      [
        "Actions",
        ({ sku }) =>
          sale.state === "ENDED"
            ? nothing
            : changeButton(html`Adjust<span class="unseen"> ${sku}</span>`, () => controls.adjust(sku)),
        "actions",
      ],
    ]);
  }

  /** @param {{sale: Sale, audit: Audit}} value */
  const view = ({ sale, audit }) => html`${header(namesOf(sale).title, controls.buttons(sale))}
    <p class="row">
      ${badge(sale.state)}
      <span class="badge ${audit.balanced ? "good" : "bad"}" role="status">${audit.balanced ? "Balanced" : "Does not balance"}</span>
      ${audit.path === "LEDGER" && sale.state !== "ENDED" ? html`<span class="badge warn">Selling from MySQL</span>` : nothing}
      ${audit.oldestQueuedSeconds ? html`<span class="badge warn">Oldest in the queue: ${audit.oldestQueuedSeconds} s</span>` : nothing}
      <a class="small" href=${url`/#/sales/${id}`}>See it in the shop</a><a class="small" href=${url`#/orders?saleId=${id}`}>Its orders</a>
    </p>
    ${complaint(controls.switching.error)} ${tiles(BANDS.map(([name, label]) => [label, count(audit[name]), `band ${name}`]))}
    ${draw?.()} ${panel("Units over time", chart(samples), html`<span class="muted small">Since this page was opened</span>`)}
    <div class="card">${items(sale, audit)}</div>
    ${panel("Funnel", loaded(funnel, funnelView))}
    <div class="halves">
      ${panel(
        "Terms",
        facts([
          ["Starts", dateTime(sale.startsAt)],
          ["Ends", dateTime(sale.endsAt)],
          ["Campaign", sale.campaign],
          ["Limit for each buyer", sale.perBuyerLimit],
          ["Time to pay", `${count(sale.paymentWindowSeconds)} s`],
          [
            "Shipping fee",
            sale.shippingProfile
              ? html`<a href="#/shipping">By country: ${sale.shippingProfile}</a>`
              : money(sale.shippingFee),
          ],
          ["Address", sale.requiresAddress || sale.shippingProfile ? "Needed before payment" : "Optional"],
          ...defenceFacts(sale),
        ]),
      )}
      ${panel("Money", loaded(statement, takings))}
    </div>`;

  return { title: () => (live.value ? namesOf(live.value.sale).title : "Sale"), view: () => loaded(live, view) };
}
