// The buttons that take a ticket, change it and give it up. Draws, waiting lists and queues share them.
import { call, session } from "../../account/session.js";
import { action } from "../../core/action.js";
import { signInPath } from "../../core/app.js";
import { msUntil, now } from "../../core/clock.js";
import { codeOf, Complaint, url } from "../../core/http.js";
import { t } from "../../core/language.js";
import { nameOf } from "../../core/names.js";
import { html, nothing, redraw } from "../../core/screen.js";
import { complaint } from "../../ui/complaint.js";
import { knock } from "../sales/entry.js";
import { stillTrying } from "../sales/parts.js";

const TRIES = 12;

/** Whether a ticket taken now waits for a draw or a shuffle, and so has no place yet. @param {Sale} sale */
const isBeforeRanking = (sale) => sale.mode === "DRAW" || (sale.mode === "QUEUE" && msUntil(sale.startsAt) > 0);

/**
 * @param {string} saleId
 * @param {import("./my-standing.js").MyStanding} mine
 * @param {AbortSignal} signal
 */
export function ticketButtons(saleId, mine, signal) {
  const sending = action();
  let stop = new AbortController();
  signal.addEventListener("abort", () => stop.abort());
  /** Why the request is being repeated, while it is. @type {unknown} */
  let setback;
  /** The item that the last request was about. @type {string | undefined} */
  let sentFor;
  let unchosen = false;
  /** The ticket that the buyer is being asked to confirm giving up. @type {string | undefined} */
  let leaving;

  /** @type {(sku: string | undefined, work: (options: import("../../core/http.js").Options) => Promise<void>) => void} */
  const send = (sku, work) =>
    sending.run(async () => {
      sentFor = sku;
      setback = undefined;
      stop = new AbortController();
      /** @type {(ms: number, error: unknown) => void} */
      const onWait = (ms, error) => {
        setback = error;
        redraw();
      };
      try {
        await work({ signal: stop.signal, tries: TRIES, insist: true, onWait });
      } catch (error) {
        // A try may have got through, or the ticket may have changed elsewhere.
        mine.read();
        if (codeOf(error) === "PRECONDITION_FAILED") throw new Complaint(t("line.replaced"));
        if (!stop.signal.aborted) throw error;
      }
    });

  /** @type {(sale: Sale, issued: IssuedTicket) => void} */
  function adopt(sale, { retryAfter, ...ticket }) {
    mine.set({ outcome: isBeforeRanking(sale) ? "ENTERED" : "WAITING", ...ticket });
    mine.notBefore = now() + 1000 * retryAfter;
    if (!isBeforeRanking(sale)) mine.read();
  }

  /** @param {SaleItem} [item] */
  function message(item) {
    if (sending.busy) return setback ? stillTrying(setback, () => stop.abort()) : nothing;
    return !item || !sentFor || item.sku === sentFor ? complaint(sending.error) : nothing;
  }

  /**
   * @param {Sale} sale
   * @param {SaleItem | undefined} item
   * @param {number} quantity
   * @param {{label: string, enabled: boolean}} look
   */
  function join(sale, item, quantity, { label, enabled }) {
    if (!session()) return html`<a class="button primary large" href="#${signInPath()}">${t("line.signIn")}</a>`;
    // During early access, a member's request for an entry would be a purchase. The other route always gives a ticket.
    const route = sale.mode === "DRAW" ? "entry" : "waitlist";
    const click = () => {
      unchosen = !item;
      if (!item) return redraw();
      send(item.sku, async (options) => adopt(sale, await knock(saleId, route, { sku: item.sku, quantity }, options)));
    };
    return html`<div class="buy">
      ${unchosen && !item ? html`<p class="notice warn" role="alert">${t("sale.chooseFirst")}</p>` : message(item)}
      <button class="button primary large" ?disabled=${sending.busy || !enabled} @click=${click}>
        ${sending.busy ? html`<span class="spinner"></span>${t("line.entering")}` : label}
      </button>
    </div>`;
  }

  const heldPath = () => url`/sales/${saleId}/entry?ticket=${mine.value?.ticket ?? ""}`;

  /**
   * For a buyer who waits. There is no offer while the page's choice is the ticket's.
   * @type {(sale: Sale, item: SaleItem | undefined, quantity: number) => unknown}
   */
  function change(sale, item, quantity) {
    if (!item || (item.sku === mine.value?.sku && quantity === mine.value.quantity)) return undefined;
    const path = heldPath();
    const body = { sku: item.sku, quantity };
    const click = () => send(item.sku, async (options) => adopt(sale, await call("PUT", path, { ...options, body })));
    return html`<div class="notice warn changes">
      <p>${t(isBeforeRanking(sale) ? "line.changeIsFree" : "line.changeWarning")}</p>
      <button class="button" ?disabled=${sending.busy} @click=${click}>${t("line.change", { quantity, title: nameOf(item) })}</button>
    </div>${sentFor ? message(item) : nothing}`;
  }

  /** For a buyer who waits. @param {Sale} sale */
  function leave(sale) {
    const ticket = mine.value?.ticket;
    const path = heldPath();
    const trouble = sentFor ? nothing : message();
    const ask = (/** @type {string | undefined} */ about) => {
      leaving = about;
      redraw();
    };
    if (leaving !== ticket)
      return html`${trouble}<button class="button quiet" @click=${() => ask(ticket)}>${t("line.leave")}</button>`;
    const confirm = () =>
      send(undefined, async (options) => {
        await call("DELETE", path, options);
        mine.set({ outcome: "NONE" });
      });
    return html`${trouble}<div class="notice warn changes" role="alert">
      <p>${t(isBeforeRanking(sale) ? "line.leaveIsFree" : "line.leaveWarning")}</p>
      <div class="row">
        <button class="button" ?disabled=${sending.busy} @click=${() => ask(undefined)}>${t("line.stay")}</button>
        <button class="button danger" ?disabled=${sending.busy} @click=${confirm}>${t("line.leaveSure")}</button>
      </div>
    </div>`;
  }

  return { join, change, leave };
}
