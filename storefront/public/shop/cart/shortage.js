// A line that cannot be bought as it is, and the one tap that mends it.
import { t } from "../../core/language.js";
import { nameOf } from "../../core/names.js";
import { html, nothing } from "../../core/screen.js";

/** @param {CartLine} line */
export const isShort = ({ selected, quantity, available = Infinity, availability }) =>
  selected && (quantity > available || availability === "OUT_OF_STOCK" || availability === "UNAVAILABLE");

/** @type {(line: CartLine, mend: (edit: import("./edits.js").Edit) => void) => unknown} */
export function shortage(line, mend) {
  if (!isShort(line)) return nothing;
  const { availability } = line;
  const title = nameOf(line);
  const count = availability === "UNAVAILABLE" ? 0 : (line.available ?? 0);
  const cause = availability === "SHORT" || availability === "OUT_OF_STOCK" ? "stock" : "limit";
  return html`<div class="notice bad shortage" role="alert">
    <p>${t(availability === "UNAVAILABLE" ? "short.notSold" : `short.${cause}${count ? "" : "None"}`, { title, count })}</p>
    <button class="button" @click=${() => mend(count ? { quantity: count } : { selected: false })}>${t(count ? "short.take" : "short.leave", { count })}</button>
  </div>`;
}

/** Takes the shopper to the first such line, and says whether there is one. */
export function showShortage() {
  const mend = document.querySelector(".shortage button");
  if (mend instanceof HTMLElement) mend.focus();
  return Boolean(mend);
}
