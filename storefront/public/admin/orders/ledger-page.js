// What the lists of orders, payments and refunds have in common: filters, and a download of all that they let through.
import { action } from "../../core/action.js";
import { url } from "../../core/http.js";
import { listing } from "../../core/listing.js";
import { html, nothing } from "../../core/screen.js";
import { badge } from "../../ui/badge.js";
import { complaint } from "../../ui/complaint.js";
import { admin, downloadCsv } from "../api.js";
import { header, listTable, warning } from "../ui/layout.js";
import { filterForm } from "./filters.js";

/**
 * @template T
 * @param {AbortSignal} signal
 * @param {object} list
 * @param {string} list.title in lower case, its path
 * @param {Record<string, string | null>} list.filters
 * @param {unknown} list.fields
 * @param {Parameters<typeof filterForm>[0]["read"]} [list.read]
 * @param {string} [list.label] of the filters' button
 * @param {() => unknown} [list.links]
 * @param {unknown} [list.note] shown above the list
 * @param {unknown} list.whenEmpty
 * @param {[heading: string, cell: (row: T) => unknown, style?: string][]} list.columns
 * @returns {Page}
 */
export function ledgerPage(signal, { title, filters, fields, read = (values) => values, label, ...list }) {
  const path = `/${title.toLowerCase()}`;
  let incomplete = false;
  const onResponse = (/** @type {Response} */ { headers }) => void (incomplete = headers.has("X-Search-Incomplete"));
  const rows = listing((query) => admin("GET", `${path}?${query}`, { signal, onResponse }), filters);
  const form = filterForm({ path, doing: action(), read, reload: rows.reload, label });
  const downloading = action();
  const download = () => downloading.run(() => downloadCsv(path, filters));
  return {
    title: () => title,
    view: () => html`${header(title, html`${list.links?.()}<button class="button" aria-disabled=${downloading.busy} @click=${download}>Download CSV</button>`)}
      ${complaint(downloading.error)} ${form(fields)} ${list.note}
      ${incomplete ? warning("The search is still catching up, so some orders may be missing. Search again in a moment.") : nothing}
      ${listTable(rows, list.whenEmpty, list.columns)}`,
  };
}

/** @param {{rehearsal?: boolean}} item an order, a payment, a refund or an event's data */
export const rehearsalMark = (item) => (item.rehearsal ? html`<span class="badge info">Rehearsal</span>` : nothing);

/** @param {{status: string, rehearsal?: boolean, bounced?: boolean}} item */
export const statusOf = (item) =>
  html`${item.bounced && item.status === "FAILED" ? html`<span class="badge bad">Bounced</span>` : badge(item.status)} ${rehearsalMark(item)}`;

/** Only its end shows, where ids differ most. Copying it gives the whole id. @param {string} id */
export const orderLink = (id) => html`<a class="id tail" title=${id} href=${url`#/orders/${id}`}><bdi>${id}</bdi></a>`;

/** @param {string} id */
export const buyerLink = (id) =>
  id.startsWith("erased-")
    ? html`<span class="muted">Erased buyer</span>`
    : html`<a href=${url`#/buyers/${id}`}>${id}</a>`;
