// Coupons, and the promotions that the cart does not get yet.
import { money } from "../../core/format.js";
import { codeOf, Complaint, url } from "../../core/http.js";
import { t, textFor } from "../../core/language.js";
import { html } from "../../core/screen.js";
import { complaint } from "../../ui/complaint.js";
import { field, submitted } from "../../ui/form.js";
import { icon } from "../../ui/icon.js";
import { cartCall } from "./cart.js";

const MOST_HINTS = 5;
const MOST_COUPONS = 20;

/** @param {Missed} missed */
function hint({ name, code, reason, shortfall = 0 }) {
  if (reason === "BELOW_THRESHOLD") return t("missed.spend", { name, amount: money(shortfall) });
  if (reason === "TOO_FEW_UNITS") return t("missed.add", { name, count: shortfall });
  const why = textFor("missed", reason) ?? t("missed.NO_ITEMS_IN_SCOPE");
  return t("missed.because", { name, code: code ?? "", why });
}

/** @param {string} text */
export const hintNotice = (text) => html`<p class="notice hint" role="status">${icon("tag")}<span>${text}</span></p>`;

/** The automatic promotions that are within reach. @param {Cart} cart */
export const withinReach = (cart) =>
  cart.notApplied
    .filter(({ code, shortfall }) => shortfall && !code)
    .slice(0, MOST_HINTS)
    .map((missed) => hintNotice(hint(missed)));

/** Why each entered code saves nothing. @param {Cart} cart */
export const idleCodes = (cart) => cart.notApplied.filter(({ code }) => code).map((missed) => hintNotice(hint(missed)));

/**
 * @param {Cart} cart
 * @param {import("./edits.js").Edits} edits
 */
export function coupons(cart, { editing, send }) {
  /** @type {(values: Record<string, string>, form: HTMLFormElement) => Promise<void>} */
  async function enter({ code }, form) {
    try {
      await send(() => cartCall("PUT", url`/cart/coupons/${code}`));
      form.reset();
    } catch (error) {
      if (!["NOT_FOUND", "INVALID_REQUEST"].includes(codeOf(error))) throw error;
      const isFull = codeOf(error) === "INVALID_REQUEST" && cart.coupons.length >= MOST_COUPONS;
      throw new Complaint(t(isFull ? "cart.tooManyCodes" : "cart.noSuchCode"), "code");
    }
  }
  // A coupon waits for the cart's other edits, and a checkout waits for it.
  const entering = { ...editing, run: (/** @type {() => Promise<unknown>} */ work) => editing.run(work, "coupon") };
  const remove = (/** @type {string} */ code) =>
    editing.run(() => send(() => cartCall("DELETE", url`/cart/coupons/${code}`)), `drop ${code}`);
  const errors = ["coupon", ...cart.coupons.map((code) => `drop ${code}`)].map(editing.errorOf);

  return html`<form class="coupon" @submit=${submitted(entering, enter)}>
      ${field("code", t("cart.coupon"), { required: true, maxLength: 128, readOnly: editing.busyWith("coupon") })}
      <button class="button" aria-disabled=${editing.busyWith("coupon")}>${t("cart.apply")}</button>
    </form>
    ${complaint(errors.find(Boolean))}
    <div class="chips" ?hidden=${!cart.coupons.length}>
      ${cart.coupons.map((code) => html`<button class="chip" aria-busy=${editing.busyWith(`drop ${code}`)} @click=${() => remove(code)}><span class="unseen">${t("remove")}: </span>${code}${icon("cross")}</button>`)}
    </div>
    ${idleCodes(cart)}`;
}
