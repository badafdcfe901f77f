import { now } from "../../core/clock.js";
import { dateTime, money } from "../../core/format.js";
import { url } from "../../core/http.js";
import { nameOf } from "../../core/names.js";
import { poll, resource } from "../../core/resource.js";
import { html, nothing } from "../../core/screen.js";
import { namesOf } from "../../shop/sales/sale.js";
import { complaint } from "../../ui/complaint.js";
import { loaded } from "../../ui/states.js";
import { admin } from "../api.js";
import { t } from "../texts.js";
import { changeButton } from "../ui/changes.js";
import { count, facts, header, panel, table, tiles, warning } from "../ui/layout.js";
import { BANDS, chart, withSample } from "./chart.js";
import { saleControls } from "./controls.js";
import { drawPanel, readDraw } from "./draw.js";
import { funnelView } from "./funnel.js";
import { itemCell } from "./item-cell.js";
import { queuePanel, readQueue } from "./queue.js";
import { ruleFacts } from "./rules.js";
import { stateBadge } from "./stage.js";
import { takings } from "./statement.js";
import { changePace } from "./timing.js";

const LIVE_POLL_MS = 800;
const SLOW_POLL_MS = 5000;

/** @param {Visit} visit */
export function open({ id, signal }) {
  const read = (part = "") => admin("GET", url`/sales/${id}` + part, { signal });
  /** @type {import("./chart.js").Sample[]} */
  let samples = [];
  /** @type {Resource<Draw> | undefined} */
  let draw;
  /** @type {Resource<Queue> | undefined} */
  let queue;
  /** @type {Resource<{sale: Sale, audit: Audit}>} */
  const live = resource(async () => {
    const [sale, audit] = await Promise.all([read(), read("/audit")]);
    samples = withSample(samples, { ...audit, items: [], at: now() });
    if (sale.mode !== "FIRST_COME") draw ??= readDraw(id, signal);
    if (sale.mode === "QUEUE") queue ??= readQueue(id, signal);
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
  const item = itemCell(signal);

  /** @type {(sale: Sale, audit: Audit) => unknown} */
  function items(sale, audit) {
    const rows = audit.items.map((counts) => ({
      title: counts.sku,
      ...sale.items.find((item) => item.sku === counts.sku),
      ...counts,
    }));
    /** @type {(heading: string, name: keyof Counts) => [string, (row: Counts) => unknown, string]} */
    const column = (heading, name) => [heading, (row) => count(row[name]), "number"];
    return table(rows, [
      [t("live.item"), item, "lead"],
      [t("live.price"), ({ price }) => money(price ?? 0), "number"],
      column(t("units"), "quantity"),
      ...BANDS.map((name) => column(t(`band.${name}`), name)),
      [
        t("actions"),
        (row) =>
          sale.state === "ENDED"
            ? nothing
            : changeButton(html`${t("live.adjust")}<span class="unseen"> ${row.sku}</span>`, () =>
                controls.adjust(sale, row, nameOf(row)),
              ),
        "actions",
      ],
    ]);
  }

  /** @param {Sale} sale */
  const buttons = (sale) => controls.buttons({ sale, draw: draw?.value, queue: queue?.value });

  /** @param {{sale: Sale, audit: Audit}} value */
  const view = ({ sale, audit }) => html`${header(namesOf(sale).title, buttons(sale))}
    <p class="row">
      ${stateBadge(sale)} ${sale.state === "ENDED" ? nothing : html`<span class="muted small">${t("live.claimed", { percent: sale.percentSold })}</span>`}
      <span class="badge ${audit.balanced ? "good" : "bad"}" role="status">${audit.balanced ? t("live.balanced") : t("live.unbalanced")}</span>
      ${audit.path === "LEDGER" && sale.state !== "ENDED" ? html`<span class="badge warn">${t("live.fromLedger")}</span>` : nothing}
      ${audit.oldestQueuedSeconds ? html`<span class="badge warn">${t("live.oldest", { seconds: audit.oldestQueuedSeconds })}</span>` : nothing}
      <a class="small" href=${url`/#/sales/${id}`}>${t("live.inShop")}</a><a class="small" href=${url`#/orders?saleId=${id}`}>${t("live.orders")}</a>
    </p>
    ${complaint(controls.switching.error)} ${sale.state === "PAUSED" ? warning(t("live.pausedText")) : nothing}
    ${tiles(BANDS.map((name) => [t(`band.${name}`), count(audit[name]), `band ${name}`]))}
    ${queue && sale.mode === "QUEUE" ? queuePanel(sale, queue, () => changePace(sale, audit.remaining, live.reload)) : nothing}
    ${draw && sale.mode !== "FIRST_COME" ? drawPanel(sale, draw) : nothing}
    ${panel(t("chart"), chart(samples), html`<span class="muted small">${t("chart.since")}</span>`)}
    <div class="card">${items(sale, audit)}</div>
    ${panel(t("funnel"), loaded(funnel, funnelView))}
    <div class="halves">
      ${panel(
        t("live.terms"),
        facts([
          [t("starts"), dateTime(sale.startsAt)],
          [t("ends"), dateTime(sale.endsAt)],
          [t("live.campaign"), sale.campaign],
          [t("perBuyerLimit"), sale.perBuyerLimit],
          [t("live.timeToPay"), t("live.seconds", { seconds: sale.paymentWindowSeconds })],
          [
            t("live.shippingFee"),
            sale.shippingProfile
              ? html`<a href="#/shipping">${t("live.byCountry", { profile: sale.shippingProfile })}</a>`
              : money(sale.shippingFee),
          ],
          [
            t("live.address"),
            sale.requiresAddress || sale.shippingProfile ? t("live.addressNeeded") : t("live.addressOptional"),
          ],
          ...ruleFacts(sale),
        ]),
      )}
      ${panel(t("takings"), loaded(statement, takings))}
    </div>`;

  return { title: () => (live.value ? namesOf(live.value.sale).title : t("live")), view: () => loaded(live, view) };
}
