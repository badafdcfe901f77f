// A queue's figures and a buyer's chance, in words.
import { roughly } from "../../core/format.js";
import { locale, t } from "../../core/language.js";
import { html, nothing } from "../../core/screen.js";
import { sumOf } from "./outlook.js";

/** @typedef {import("./outlook.js").Outlook} Outlook */

const TONES = { CERTAIN: "good", IF_OTHERS_DO_NOT_PAY: "warn", NONE: "bad" };

/** @type {(label: string, value: string | number) => unknown} */
const fact = (label, value) =>
  html`<div><dt>${label}</dt><dd>${typeof value === "number" ? value.toLocaleString(locale()) : value}</dd></div>`;

/** For those who have no place to show yet. @param {QueueItem[]} items */
export const totalsView = (items) =>
  html`<dl class="queue-facts">${fact(t("queue.left"), sumOf(items, "left"))}${fact(t("queue.waiting"), sumOf(items, "waiting"))}</dl>`;

/** @type {(outlook: Outlook, state: string) => string} */
function wait({ chance, waitMs, mustDropOut }, state) {
  if (chance === "NONE") return "–";
  if (state === "PAUSED") return t("status.PAUSED");
  const value = roughly(waitMs / 1000, "short");
  if (!mustDropOut) return t("queue.about", { value });
  // Nobody knows when the others will give their units up, and "at least 2 s" would raise false hopes.
  return waitMs < 60_000 ? t("queue.waitUnknown") : t("queue.atLeast", { value });
}

/** @param {Outlook} outlook */
function reasons({ chance, mustDropOut, unlikely, tooLate }) {
  if (chance === "NONE") return t("queue.tooFew");
  if (chance === "CERTAIN") return t("queue.enough");
  return [
    mustDropOut ? t("queue.mustDropOut", { count: mustDropOut }) : "",
    unlikely ? t("queue.unlikely") : "",
    tooLate ? t("queue.tooLate") : "",
  ].join(" ");
}

/**
 * @param {Outlook} outlook
 * @param {string} state of the sale
 * @param {boolean} [isRough] whether the place is only estimated from the ticket's hash
 */
export function outlookView(outlook, state, isRough = false) {
  const { chance, ahead, left } = outlook;
  const place = isRough ? t("queue.about", { value: ahead + 1 }) : ahead + 1;
  // A rough place is no ground for a promise.
  const unconfirmed = isRough && chance === "CERTAIN";
  return html`<dl class="queue-facts">${fact(t("queue.place"), place)}${fact(t("queue.left"), left)}${fact(t("queue.wait"), wait(outlook, state))}</dl>
    <div class="notice ${unconfirmed ? "" : TONES[chance]}">
      <p role="status"><b>${t(unconfirmed ? "queue.finding" : `chance.${chance}`)}</b></p>
      ${unconfirmed ? nothing : html`<p>${reasons(outlook)}</p>`}
    </div>`;
}
