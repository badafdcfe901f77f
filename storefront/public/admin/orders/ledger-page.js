// What the lists of orders, payments and refunds have in common: filters, and a download of all that they let through.
import { action } from "../../core/action.js";
import { url } from "../../core/http.js";
import { listing } from "../../core/listing.js";
import { html, nothing } from "../../core/screen.js";
import { badge } from "../../ui/badge.js";
import { complaint } from "../../ui/complaint.js";
import { admin, downloadCsv } from "../api.js";
import { t } from "../texts.js";
import { header, listTable, warning } from "../ui/layout.js";
import { filterForm } from "./filters.js";

/**
 * What differs between the lists on the screen.
 * @typedef {object} Parts
 * @property {string} title
 * @property {unknown} fields
 * @property {string} [label] of the filters' button
 * @property {unknown} [links]
 * @property {unknown} [note] shown above the list
 * @property {unknown} whenEmpty
 * @property {[heading: string, cell: (row: any) => unknown, style?: string][]} columns
 */

/**
 * @param {AbortSignal} signal
 * @param {object} list
 * @param {string} list.path of the page, and of the list in the API
 * @param {Record<string, string | null>} list.filters
 * @param {Parameters<typeof filterForm>[0]["read"]} [list.read]
 * @param {() => Parts} parts
 * @returns {Page}
 */
export function ledgerPage(signal, { path, filters, read = (values) => values }, parts) {
  let incomplete = false;
  const onResponse = (/** @type {Response} */ { headers }) => void (incomplete = headers.has("X-Search-Incomplete"));
  const rows = listing((query) => admin("GET", `${path}?${query}`, { signal, onResponse }), filters);
  const form = filterForm({ path, doing: action(), read, reload: rows.reload });
  const downloading = action();
  const download = () => downloading.run(() => downloadCsv(path, filters));
  /** @param {Parts} parts */
  const view = ({
    title,
    fields,
    label,
    links,
    note,
    whenEmpty,
    columns,
  }) => html`${header(title, html`${links}<button class="button" aria-disabled=${downloading.busy} @click=${download}>${t("downloadCsv")}</button>`)}
      ${complaint(downloading.error)} ${form(fields, label)} ${note}
      ${incomplete ? warning(t("orderList.incomplete")) : nothing}
      ${listTable(rows, whenEmpty, columns)}`;
  return { title: () => parts().title, view: () => view(parts()) };
}

/** @param {{rehearsal?: boolean}} item an order, a payment, a refund or an event's data */
export const rehearsalMark = (item) =>
  item.rehearsal ? html`<span class="badge info">${t("rehearsal")}</span>` : nothing;

/** @param {{status: string, rehearsal?: boolean, bounced?: boolean}} item */
export const statusOf = (item) =>
  html`${item.bounced && item.status === "FAILED" ? html`<span class="badge bad">${t("refundList.bounced")}</span>` : badge(item.status)} ${rehearsalMark(item)}`;

/** Only its end shows, where ids differ most. Copying it gives the whole id. @param {string} id */
export const orderLink = (id) => html`<a class="id tail" title=${id} href=${url`#/orders/${id}`}><bdi>${id}</bdi></a>`;

/** @param {string} id */
export const buyerLink = (id) =>
  id.startsWith("erased-")
    ? html`<span class="muted">${t("buyer.erased")}</span>`
    : html`<a href=${url`#/buyers/${id}`}>${id}</a>`;
