// What has become of the buyer in a sale, in words.
import { session } from "../../account/session.js";
import { config } from "../../core/config.js";
import { url } from "../../core/http.js";
import { t, textFor } from "../../core/language.js";
import { nameOf } from "../../core/names.js";
import { html, nothing } from "../../core/screen.js";

/** @param {Standing} [standing] */
export const hasLiveOrder = (standing) =>
  standing?.outcome === "WON" && ["QUEUED", "PENDING_PAYMENT", "PAID"].includes(standing.orderStatus ?? "");

/** Whether the buyer's order leaves them nothing more to get in a queue. @type {(sale: Sale, standing?: Standing) => boolean} */
export const hasBoughtAll = (sale, standing) =>
  hasLiveOrder(standing) && Boolean(standing?.ticket || (standing?.quantity ?? 1) >= sale.perBuyerLimit);

/** @param {Standing} [standing] */
export const isInLine = (standing) => standing?.outcome === "ENTERED" || standing?.outcome === "WAITING";

/** Whether the buyer would be refused for who they are, or for what they already have. @param {Standing} [standing] */
export const isBarred = (standing) =>
  ["NOT_ELIGIBLE", "BLOCKED", "LIMIT_REACHED", "HOUSEHOLD_LIMIT_REACHED"].includes(standing?.reason ?? "");

/**
 * The outcome first, and then its explanation.
 * @param {Standing} standing
 * @param {Sale["mode"]} mode
 */
export function sentences(standing, mode) {
  const { outcome, ahead, orderStatus, reason = "" } = standing;
  if (outcome === "WON") {
    if (!hasLiveOrder(standing)) return [t("standing.lapsed")];
    return [t("standing.WON"), orderStatus === "PENDING_PAYMENT" ? t("orderText.PENDING_PAYMENT") : ""];
  }
  if (outcome === "NONE") return [textFor("none", reason) ?? textFor("refusal", reason) ?? t("standing.NONE")];
  if (outcome === "ENTERED") return [t(mode === "QUEUE" ? "queue.joined" : "standing.ENTERED")];
  if (outcome === "WAITING") {
    const place =
      ahead === undefined
        ? t("standing.inLine")
        : t(mode === "DRAW" ? "standing.reserve" : "standing.WAITING", { place: ahead + 1 });
    return [place, textFor("waiting", reason) ?? ""];
  }
  return [t("standing.LOST"), textFor("lost", reason) ?? textFor("refusal", reason) ?? ""];
}

/** The shop mails the address in the buyer's token, unless the token calls it unverified. */
function hasMailAddress() {
  try {
    const payload = session()?.token.split(".")[1] ?? "";
    const claims = JSON.parse(atob(payload.replaceAll("-", "+").replaceAll("_", "/")));
    return Boolean(claims.email) && String(claims.email_verified) !== "false";
  } catch {
    return false;
  }
}

/** What a buyer waits for, and how they will hear of it. @type {(sale: Sale, standing: Standing) => unknown} */
export function ticketNote(sale, standing) {
  const { ticket, sku, quantity = 1 } = standing;
  if (!ticket) return nothing;
  const item = sale.items.find((each) => each.sku === sku);
  return html`<p class="small">${quantity} × ${item && nameOf(item)}</p>
    ${isInLine(standing) ? html`<p class="small">${t(config.mail && hasMailAddress() ? "line.mailed" : "line.lookHere")}</p>` : nothing}
    <p class="small">${t("standing.ticket")} <code>${ticket}</code></p>`;
}

/** @type {(sale: Sale, standing: Standing) => unknown} */
export function standingView(sale, standing) {
  const [first, ...more] = sentences(standing, sale.mode);
  return html`<div class="notice standing ${hasLiveOrder(standing) ? "good" : ""}" role="status">
      <p><b>${first}</b> ${more.join(" ")}</p>
      ${ticketNote(sale, standing)}
    </div>
    ${standing.orderId ? html`<a class="button large" href=${url`#/orders/${standing.orderId}`}>${t("sale.yourOrder")}</a>` : nothing}`;
}
