import { msUntil } from "../../core/clock.js";
import { duration, money, timeParts } from "../../core/format.js";
import { url } from "../../core/http.js";
import { t } from "../../core/language.js";
import { html, nothing } from "../../core/screen.js";
import { badge } from "../../ui/badge.js";
import { picture } from "../../ui/picture.js";
import { cheapest, namesOf, nextMoment, percentSold, stateOf } from "./sale.js";

/**
 * @param {Sale} sale
 * @param {SaleItem} [chosen]
 */
export function price(sale, chosen) {
  const item = chosen ?? cheapest(sale);
  const varies = !chosen && sale.items.some((each) => each.price !== item.price);
  const percent = Math.floor((100 * (item.listPrice - item.price)) / item.listPrice);
  return html`<p class="price">
    <strong>${varies ? t("sale.from", { price: money(item.price) }) : money(item.price)}</strong>
    ${
      percent >= 1
        ? html`<s><span class="unseen">${t("sale.was")}</span> ${money(item.listPrice)}</s> <span class="saving">${t("sale.off", { percent })}</span>`
        : nothing
    }
  </p>`;
}

/** @param {number} percent */
export const progress = (percent) =>
  html`<div class="progress"><progress max="100" value=${percent} aria-label=${t("sale.progress")}></progress><span>${t("sale.claimed", { percent })}</span></div>`;

/**
 * @param {string} label
 * @param {string} at
 */
export function countdown(label, at) {
  const { days, clock } = timeParts(msUntil(at));
  return html`<p class="countdown" role="timer">
    <span>${label}</span>
    <span class="digits">${days ? html`<b>${t("days", { days })}</b> ` : nothing}<b>${clock[0]}</b>:<b>${clock[1]}</b>:<b>${clock[2]}</b></span>
  </p>`;
}

/** @param {Sale} sale */
export function saleCard(sale) {
  const state = stateOf(sale);
  const next = nextMoment(sale);
  return html`<li class="card tile deal ${state === "ENDED" || state === "SOLD_OUT" ? "gone" : ""}">
    ${picture(cheapest(sale).imageUrl, 480)}
    <div class="body">
      ${badge(state)}
      <h3><a href=${url`#/sales/${sale.id}`}>${namesOf(sale).title}</a></h3>
      ${price(sale)} ${state === "SCHEDULED" || sale.drawAt ? nothing : progress(percentSold(sale))}
      ${next ? html`<p class="muted small">${next.label} <b class="figures">${duration(msUntil(next.at))}</b></p>` : nothing}
    </div>
  </li>`;
}

/** @param {Sale} sale */
export function hero(sale) {
  const next = nextMoment(sale);
  return html`<section class="hero">
    <div class="pitch">
      ${badge(stateOf(sale))}
      <h2>${namesOf(sale).title}</h2>
      ${price(sale)} ${next ? countdown(next.label, next.at) : nothing}
      <a class="button primary large" href=${url`#/sales/${sale.id}`}>${t("sales.see")}</a>
    </div>
    ${picture(cheapest(sale).imageUrl, 1200)}
  </section>`;
}
