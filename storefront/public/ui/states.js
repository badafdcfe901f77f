// What a page shows when it has nothing else to show.
import { codeOf } from "../core/http.js";
import { sentence, t } from "../core/language.js";
import { html, nothing, redraw } from "../core/screen.js";
import { complaint } from "./complaint.js";
import { icon } from "./icon.js";

export const loading = () =>
  html`<div class="skeleton" role="status"><span class="unseen">${t("loading")}</span><i></i><i></i><i></i><i></i></div>`;

/**
 * @param {import("./icon.js").IconName} symbol
 * @param {string} title
 * @param {string} text
 * @param {unknown} [next] a link or button
 */
export const empty = (symbol, title, text, next) =>
  html`<section class="empty"><span class="emblem">${icon(symbol)}</span><h2>${title}</h2><p class="muted">${text}</p>${next}</section>`;

export const missing = () =>
  empty("search", t("missing.title"), t("missing.text"), html`<a class="button" href="#/">${t("missing.home")}</a>`);

/**
 * @param {unknown} error
 * @param {() => void} retry
 */
export const failed = (error, retry) =>
  html`<div role="alert">${empty("alert", t("failed.title"), sentence(error), html`<button class="button" @click=${retry}>${t("retry")}</button>`)}</div>`;

/**
 * @template T
 * @param {Resource<T>} state
 * @param {(value: T) => unknown} view
 */
export function loaded(state, view) {
  if (state.value !== undefined) {
    return html`${state.error ? html`<p class="notice warn stale" role="status">${t("stale")}</p>` : nothing}${view(state.value)}`;
  }
  if (!state.error) return loading();
  if (["NOT_FOUND", "INVALID_REQUEST"].includes(codeOf(state.error))) return missing();
  return failed(state.error, () => {
    state.error = undefined;
    redraw();
    state.reload();
  });
}

/** @param {import("../core/listing.js").Listing<any>} list */
export const moreButton = ({ value, adding, more }) =>
  value?.nextCursor
    ? html`<div class="more">${complaint(adding.error)}<button class="button" aria-disabled=${adding.busy} @click=${more}>${t("more")}</button></div>`
    : nothing;
