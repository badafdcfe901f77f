import { locale } from "../../core/language.js";
import { html } from "../../core/screen.js";
import { loaded, moreButton } from "../../ui/states.js";

/**
 * @param {unknown} title
 * @param {unknown} [actions]
 */
export const header = (title, actions) =>
  html`<div class="heading"><h1>${title}</h1><div class="row">${actions}</div></div>`;

/** @type {(title: string, content: unknown, actions?: unknown) => unknown} */
export const panel = (title, content, actions) =>
  html`<section class="card panel stack"><div class="heading"><h2>${title}</h2>${actions}</div>${content}</section>`;

/** @param {[label: string, value: unknown, style?: string][]} figures */
export const tiles = (figures) =>
  html`<dl class="stats">${figures.map(([label, value, style]) => html`<div class="card ${style ?? ""}"><dt>${label}</dt><dd>${value}</dd></div>`)}</dl>`;

/** @param {[label: string, value: unknown][]} facts those without a value are left out */
export const facts = (facts) =>
  html`<dl class="facts">${facts.filter(([, value]) => value).map(([label, value]) => html`<div><dt>${label}</dt><dd>${value}</dd></div>`)}</dl>`;

/** @param {number} units */
export const count = (units) => units.toLocaleString(locale());

/** With the language's own comma between them. @param {string[]} items */
export const listed = (items) => new Intl.ListFormat(locale(), { style: "narrow" }).format(items);

/** @param {unknown} text */
export const warning = (text) => html`<p class="notice warn">${text}</p>`;

/**
 * On a phone each row becomes a card, whose cells are named by their labels.
 * @template T
 * @param {T[]} rows
 * @param {[heading: string, cell: (row: T) => unknown, style?: string][]} columns
 */
export const table = (rows, columns) => html`<table>
  <thead><tr>${columns.map(([heading, , style]) => html`<th scope="col" class=${style ?? ""}><span>${heading}</span></th>`)}</tr></thead>
  <tbody>
    ${rows.map((row) => html`<tr>${columns.map(([heading, cell, style]) => html`<td class=${style ?? ""} data-label=${heading}><div>${cell(row)}</div></td>`)}</tr>`)}
  </tbody>
</table>`;

/**
 * @template T
 * @param {import("../../core/listing.js").Listing<T>} list
 * @param {unknown} whenEmpty
 * @param {[heading: string, cell: (row: T) => unknown, style?: string][]} columns
 */
export const listTable = (list, whenEmpty, columns) =>
  html`${loaded(list, ({ items }) => html`<div class="card">${items.length || list.value?.nextCursor ? table(items, columns) : whenEmpty}</div>`)}${moreButton(list)}`;
