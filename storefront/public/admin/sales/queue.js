// A queue on its sale's page. The figures are those of the public document, which the buyers see too.
import { msUntil } from "../../core/clock.js";
import { roughly } from "../../core/format.js";
import { request, url } from "../../core/http.js";
import { nameOf } from "../../core/names.js";
import { poll, resource } from "../../core/resource.js";
import { html, nothing } from "../../core/screen.js";
import { sumOf } from "../../shop/queue/outlook.js";
import { loaded } from "../../ui/states.js";
import { t } from "../texts.js";
import { changeButton } from "../ui/changes.js";
import { count, panel, table, warning } from "../ui/layout.js";

const POLL_MS = 1000;

/** @type {(id: string, signal: AbortSignal) => Resource<Queue>} */
export function readQueue(id, signal) {
  /** @type {Resource<Queue>} */
  const queue = resource(() => request("GET", url`/sales/${id}/queue`, { signal }));
  poll(queue, signal, () => POLL_MS);
  return queue;
}

/** @param {Queue} queue */
export const waitingIn = ({ items }) => sumOf(items, "waiting");

/** The most turns that the units left can give to those who wait now. @param {Queue} queue */
const turnsLeft = ({ items }) => items.reduce((sum, item) => sum + Math.min(item.waiting, item.left), 0);

/** @type {(sale: Sale, queue: Queue) => unknown} */
function outlook(sale, queue) {
  const [waiting, turns] = [waitingIn(queue), turnsLeft(queue)];
  if (!waiting) return html`<p>${t("liveQueue.empty")}</p>`;
  const seconds = turns / (sale.ordersPerSecond ?? queue.ordersPerSecond);
  const secondsOpen = (msUntil(sale.endsAt) - Math.max(0, msUntil(sale.startsAt))) / 1000;
  return html`<p>
      ${turns ? t("liveQueue.rest", { count: turns, time: roughly(seconds) }) : nothing}
      ${waiting > turns ? t("liveQueue.beyond", { count: waiting - turns }) : nothing}
    </p>
    ${turns && seconds > secondsOpen ? warning(t("liveQueue.tooSlow")) : nothing}`;
}

/** @type {(sale: Sale, queue: Resource<Queue>, changePace: () => unknown) => unknown} */
export function queuePanel(sale, queue, changePace) {
  const ended = sale.state === "ENDED";
  /** @param {QueueItem} row */
  const name = ({ sku }) => nameOf(sale.items.find((item) => item.sku === sku) ?? { title: sku });
  /** @param {Queue} now */
  const view = (now) => html`${ended ? nothing : outlook(sale, now)}
    ${table(now.items, [
      [t("live.item"), name, "lead"],
      [t(ended ? "liveQueue.unserved" : "liveQueue.waiting"), (row) => count(row.waiting), "number"],
      [t("liveQueue.served"), (row) => count(row.served), "number"],
      [t("liveQueue.left"), (row) => count(row.left), "number"],
      [t("liveQueue.unpaid"), (row) => count(row.unpaid), "number"],
    ])}`;
  const pace = html`<div class="row">
    <span>${t("salePace.now", { count: sale.ordersPerSecond ?? 0 })}</span>${changeButton(t("salePace.change"), changePace)}
  </div>`;
  return panel(t("liveQueue"), loaded(queue, view), ended ? nothing : pace);
}
