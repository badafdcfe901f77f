// The button of a draw or a waiting list, and the buyer's standing in any sale.
import { call, session } from "../../account/session.js";
import { go, signInPath } from "../../core/app.js";
import { msUntil, now } from "../../core/clock.js";
import { url } from "../../core/http.js";
import { t, textFor } from "../../core/language.js";
import { action } from "../../core/action.js";
import { html, nothing, redraw } from "../../core/screen.js";
import { jittered } from "../../core/wait.js";
import { complaint } from "../../ui/complaint.js";
import { lastWin, unfinishedAttempt } from "./attempt.js";
import { isSolving, knock, solveAhead } from "./entry.js";
import { stateOf } from "./sale.js";
import { hasLiveOrder, standingView } from "./standing.js";

const TRIES = 12;
const POLL_MS = 3000;

/**
 * @param {string} saleId
 * @param {AbortSignal} signal
 */
export function ticketBox(saleId, signal) {
  const entering = action();
  const asking = action();
  /** @type {Standing | undefined} */
  let standing;
  let askAgainAt = 0;
  let unchosen = false;
  let wantsToKnow = false;

  const inLine = () => standing?.outcome === "ENTERED" || standing?.outcome === "WAITING";

  const ask = () =>
    asking.run(async () => {
      askAgainAt = Math.max(askAgainAt, now() + jittered(POLL_MS));
      const waited = inLine();
      const latest = await call("GET", url`/sales/${saleId}/me`, { signal });
      standing = latest;
      if (waited && latest.orderId && hasLiveOrder(latest)) go(url`/orders/${latest.orderId}`);
    });

  /** @type {(sale: Sale, choice: {sku: string, quantity: number}) => void} */
  const press = (sale, choice) =>
    entering.run(async () => {
      const { retryAfter, ...ticket } = await knock(saleId, sale.drawAt ? "entry" : "waitlist", choice, {
        signal,
        tries: TRIES,
        insist: true,
      });
      standing = { outcome: sale.drawAt ? "ENTERED" : "WAITING", ...ticket };
      askAgainAt = now() + 1000 * retryAfter;
    });

  /** @type {(sale: Sale, item: SaleItem | undefined, quantity: number) => unknown} */
  function button(sale, item, quantity) {
    if (standing?.ticket) return nothing;
    const state = sale.drawAt && msUntil(sale.drawAt) <= 0 ? "ENDED" : stateOf(sale);
    const open = state === "OPEN" || state === "SOLD_OUT";
    if (!session() && state !== "ENDED")
      return html`<a class="button primary large" href="#${signInPath()}">${t("line.signIn")}</a>`;
    const click = () => {
      unchosen = !item;
      if (item) press(sale, { sku: item.sku, quantity });
      else redraw();
    };
    const idle = open
      ? t(sale.drawAt ? "draw.enter" : "line.join")
      : state === "ENDED"
        ? t("draw.closed")
        : textFor("buy", state);
    return html`<div class="buy">
      ${unchosen && !item ? html`<p class="notice warn" role="alert">${t("sale.chooseFirst")}</p>` : complaint(entering.error)}
      ${sale.drawAt ? nothing : html`<p class="notice">${t("line.soldOut")}</p>`}
      <button class="button primary large" ?disabled=${entering.busy || !open} @click=${click}>
        ${entering.busy ? html`<span class="spinner"></span>${t("line.entering")}` : idle}
      </button>
    </div>`;
  }

  /** @param {Sale} sale */
  function why(sale) {
    if (!session() || wantsToKnow || lastWin()?.saleId === saleId || !["SOLD_OUT", "ENDED"].includes(stateOf(sale)))
      return nothing;
    const click = () => {
      wantsToKnow = true;
      ask();
    };
    return html`<button class="button quiet" @click=${click}>${t("standing.why")}</button>`;
  }

  return {
    /**
     * With each reading of the sale. A plain sale's crowd is not asked about unless it wants to know.
     * @param {Sale} sale
     */
    notice(sale) {
      if (!session()) return;
      if (sale.proofOfWork && sale.state !== "ENDED" && !standing?.ticket) solveAhead(saleId, signal);
      const first = !standing && (sale.drawAt || sale.waitingList || sale.eligibility || sale.household);
      const undrawn = sale.drawAt && msUntil(sale.drawAt) > 0 && sale.state !== "ENDED";
      const due = now() >= askAgainAt || sale.state === "ENDED";
      if (due && (first || (inLine() && !undrawn))) ask();
    },

    /** Whether its button stands in for that of a first-come sale. @type {(sale: Sale, item?: SaleItem) => boolean} */
    takesOver(sale, item) {
      const soldOut = stateOf(sale) === "SOLD_OUT" || (stateOf(sale) === "OPEN" && Boolean(item?.soldOut));
      return Boolean(
        sale.drawAt ||
        (sale.waitingList &&
          soldOut &&
          !unfinishedAttempt(saleId) &&
          !(standing && hasLiveOrder(standing) && !standing.ticket)),
      );
    },

    button,

    /** @param {Sale} sale */
    view(sale) {
      const barred = ["NOT_ELIGIBLE", "BLOCKED"].includes(standing?.reason ?? "");
      const telling =
        standing &&
        (wantsToKnow || barred || standing.ticket || (standing.outcome === "WON" && lastWin()?.saleId !== saleId));
      return html`${isSolving(saleId) ? html`<p class="muted small row" role="status"><span class="spinner"></span>${t("proof.solving")}</p>` : nothing}
        ${standing && telling ? standingView(sale, standing) : why(sale)} ${wantsToKnow ? complaint(asking.error) : nothing}`;
    },
  };
}
