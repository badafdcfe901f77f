// What a guest has added moves to the account's cart when they sign in.
import { call, session } from "../../account/session.js";
import { action } from "../../core/action.js";
import { isFinal, request, url } from "../../core/http.js";
import { t } from "../../core/language.js";
import { nameOf } from "../../core/names.js";
import { html, nothing } from "../../core/screen.js";
import { keep, recall } from "../../core/storage.js";
import { toast } from "../../ui/toast.js";
import { countUnits, holdCartUntil } from "./cart.js";

const MOST_NAMED = 10;
const merging = action();

/** The guest's token is kept until a merge has succeeded. A repeat adds nothing twice. */
export function adoptGuestCart() {
  const guestToken = recall("guest");
  if (!guestToken) return;
  const done = merging.run(async () => {
    const { observe, tell } = await import("./changes.js");
    /** @type {Cart} */
    const cart = await call("POST", "/cart/merge", { body: { guestToken, trim: true } });
    keep("guest", undefined);
    observe(
      countUnits(cart),
      cart.lines.map((line) => line.sku),
    );
    if (!cart.trimmed) return;
    tell(...(await explain(cart, cart.trimmed)));
    if (!location.hash.startsWith("#/cart")) toast(t("cart.trimmed"));
  });
  holdCartUntil(done);
  done.then(() => merging.error && !isFinal(merging.error) && toast(t("cart.notMerged")));
}

/** @type {(cart: Cart, trimmed: NonNullable<Cart["trimmed"]>) => Promise<import("./changes.js").Change[]>} */
async function explain(cart, { lines, coupons }) {
  /** @type {import("./changes.js").Change[]} */
  const changes = coupons.map((code) => ({ text: "change.noRoom", values: { title: code } }));
  for (const { sku, wanted, quantity } of lines.slice(0, MOST_NAMED)) {
    const title = nameOf(
      cart.lines.find((line) => line.sku === sku) ??
        (await request("GET", url`/products/${sku}`, { tries: 1 }).catch(() => ({ title: sku }))),
    );
    changes.push({ text: quantity ? "change.capped" : "change.noRoom", values: { title, wanted, quantity } });
  }
  if (lines.length > MOST_NAMED) changes.push({ text: "change.others", values: { count: lines.length - MOST_NAMED } });
  return changes;
}

/** @param {() => void} reload reads the cart again */
export function mergeNotice(reload) {
  if (!merging.error || !session() || !recall("guest")) return nothing;
  const retry = () => {
    adoptGuestCart();
    reload();
  };
  const discard = () => {
    keep("guest", undefined);
    reload();
  };
  return html`<div class="notice warn changes" role="alert">
    <p>${t("cart.notMerged")}</p>
    <div class="row"><button class="button" @click=${retry}>${t("retry")}</button><button class="button quiet" @click=${discard}>${t("cart.discard")}</button></div>
  </div>`;
}
