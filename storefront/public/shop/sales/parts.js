import { msUntil } from "../../core/clock.js";
import { dateTime, duration, money, timeParts } from "../../core/format.js";
import { codeOf, url } from "../../core/http.js";
import { t } from "../../core/language.js";
import { html, nothing } from "../../core/screen.js";
import { badge } from "../../ui/badge.js";
import { picture } from "../../ui/picture.js";
import { cheapest, membersGoFirst, namesOf, nextMoment, queueHasOpened, stateOf } from "./sale.js";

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

/** Shown while a request is being repeated. @type {(cause: unknown, callOff: () => void) => unknown} */
export const stillTrying = (cause, callOff) => html`<div class="notice changes" role="status">
  <p>${t(codeOf(cause) === "OFFLINE" ? "sale.noAnswer" : "sale.crowded")}</p>
  <button class="button" @click=${callOff}>${t("sale.callOff")}</button>
</div>`;

/** A queue can be joined before its sale starts, and its badge says so. @param {Sale} sale */
export function stateBadge(sale) {
  const state = stateOf(sale);
  return state === "SCHEDULED" && queueHasOpened(sale) ? badge("OPEN", t("queue.open")) : badge(state);
}

/** @type {(sale: Sale, isMember?: boolean) => unknown} */
export function earlyAccessNote(sale, isMember) {
  if (!sale.earlyAccess || !membersGoFirst(sale)) return nothing;
  const times = { from: dateTime(sale.earlyAccess.from), start: dateTime(sale.startsAt) };
  const key = isMember ? "early.member" : "early.others";
  return html`<p class="small">${t(msUntil(sale.earlyAccess.from) > 0 ? key : `${key}Now`, times)}</p>`;
}

/** @param {Sale} sale */
export function saleCard(sale) {
  const state = stateOf(sale);
  const next = nextMoment(sale);
  return html`<li class="card tile deal ${["ENDED", "SOLD_OUT", "CLOSED"].includes(state) ? "gone" : ""}">
    ${picture(cheapest(sale).imageUrl, 480)}
    <div class="body">
      ${stateBadge(sale)}
      <h3><a href=${url`#/sales/${sale.id}`}>${namesOf(sale).title}</a></h3>
      ${price(sale)} ${state === "SCHEDULED" || sale.drawAt ? nothing : progress(sale.percentSold)} ${earlyAccessNote(sale)}
      ${next ? html`<p class="muted small">${next.label} <b class="figures">${duration(msUntil(next.at))}</b></p>` : nothing}
    </div>
  </li>`;
}

/** @param {Sale} sale */
export function hero(sale) {
  const next = nextMoment(sale);
  return html`<section class="hero">
    <div class="pitch">
      ${stateBadge(sale)}
      <h2>${namesOf(sale).title}</h2>
      ${price(sale)} ${next ? countdown(next.label, next.at) : nothing} ${earlyAccessNote(sale)}
      <a class="button primary large" href=${url`#/sales/${sale.id}`}>${t("sales.see")}</a>
    </div>
    ${picture(cheapest(sale).imageUrl, 1200)}
  </section>`;
}
