import { action } from "../../core/action.js";
import { dateTime } from "../../core/format.js";
import { url } from "../../core/http.js";
import { poll, resource } from "../../core/resource.js";
import { html, nothing } from "../../core/screen.js";
import { complaint } from "../../ui/complaint.js";
import { empty, loaded } from "../../ui/states.js";
import { admin, unlessMissing } from "../api.js";
import { t } from "../texts.js";
import { changeButton } from "../ui/changes.js";
import { ask } from "../ui/dialog.js";
import { count, facts, header, panel, table } from "../ui/layout.js";
import { orderLink, rehearsalMark } from "./ledger-page.js";

const REFRESH_MS = 2000;

/** @typedef {EventReceiver & {refused: SetAsideEvent[]}} Receiver */

/**
 * @param {AbortSignal} signal
 * @returns {Promise<Receiver[]>}
 */
async function readReceivers(signal) {
  const read = async (/** @type {string} */ path) => (await admin("GET", path, { signal })).items;
  /** @type {EventReceiver[]} */
  const all = await read("/event-receivers");
  return Promise.all(
    all.map(async (each) => ({
      ...each,
      refused: each.setAside ? await read(url`/event-receivers/${each.name}/set-aside`) : [],
    })),
  );
}

/** @type {(receiver: Receiver, entry: SetAsideEvent) => string} */
const pathOf = (receiver, entry) => url`/event-receivers/${receiver.name}/set-aside/${entry.event.id}`;

/** Doorbuster's own receivers, which turn events into mail. A webhook's name has no dot. @param {Receiver} receiver */
const sendsMail = ({ name }) => name.startsWith("mail.");

/** A lost ticket has no order, so its event leads to its buyer. @param {{type: string, data: {orderId: string, buyerId?: string}}} event */
const subjectOf = ({ type, data }) =>
  type === "ticket.lost"
    ? html`<a href=${url`#/buyers/${data.buyerId ?? ""}`}>${t("events.ticketOf", { buyer: data.buyerId ?? "" })}</a>`
    : orderLink(data.orderId);

/** @param {Visit} visit */
export function open({ signal }) {
  const receivers = resource(() => readReceivers(signal));
  poll(receivers, signal, () => REFRESH_MS);
  const doing = action();

  /** @type {(label: string, paths: string[]) => unknown} */
  const postButton = (label, paths) => {
    const post = async () => {
      for (const path of paths) await admin("POST", path);
      await receivers.reload();
    };
    return changeButton(label, () => doing.run(post, paths.join()), { busy: doing.busyWith(paths.join()) });
  };

  /** @type {(receiver: Receiver, path: string) => unknown} */
  const dismiss = (receiver, path) =>
    ask(
      {
        title: t("events.dismissAsk"),
        text: t(sendsMail(receiver) ? "events.dismissMailText" : "events.dismissText"),
        confirm: t("events.dismissConfirm"),
      },
      () => admin("DELETE", path).catch(unlessMissing).then(receivers.reload),
    );

  /** @param {Receiver} receiver */
  const skip = ({ name, failingEventId = "" }) =>
    ask(
      {
        title: t("events.skipAsk"),
        text: t("events.skipText"),
        confirm: t("events.skipConfirm"),
      },
      () => admin("PUT", url`/event-receivers/${name}/set-aside/${failingEventId}`).then(receivers.reload),
    );

  /** @param {Receiver} receiver */
  const remedies = (receiver) => html`<div class="row">
    ${postButton(t("events.resume"), [url`/event-receivers/${receiver.name}/resume`])}
    ${receiver.failingEventId ? changeButton(t("events.setAside"), () => skip(receiver)) : nothing}
  </div>`;

  /** @type {(receiver: Receiver, entry: SetAsideEvent) => unknown} */
  const choices = (receiver, entry) => html`<div class="row end">
    ${entry.replaying ? html`<span class="muted">${t("events.replaying")}</span>` : postButton(t("events.replay"), [`${pathOf(receiver, entry)}/replay`])}
    ${changeButton(t("events.dismiss"), () => dismiss(receiver, pathOf(receiver, entry)), { style: "danger" })}
  </div>`;

  /** @param {Receiver} receiver */
  function setAside(receiver) {
    const replays = receiver.refused.map((entry) => `${pathOf(receiver, entry)}/replay`);
    return html`<div class="heading"><h3>${t("events.setAsideFor", { receiver: receiver.name })}</h3>${replays.length > 1 ? postButton(t("events.replayAll"), replays) : nothing}</div>
    <div class="card">${table(receiver.refused, [
      [t("events.about"), ({ event }) => html`${subjectOf(event)} ${rehearsalMark(event.data)}`, "lead"],
      [t("events.event"), ({ event }) => html`<code>${event.type}</code>`],
      [t("events.happened"), ({ event }) => dateTime(event.at)],
      [t("events.lastTry"), (entry) => entry.lastError, "prose"],
      [t("actions"), (entry) => choices(receiver, entry), "actions"],
    ])}</div>`;
  }

  /** @param {Receiver} receiver */
  const section = (receiver) => html`${panel(
    sendsMail(receiver) ? t("events.mail", { name: receiver.name }) : receiver.name,
    html`${sendsMail(receiver) ? html`<p class="muted small">${t("events.mailText")}</p>` : nothing}
      ${receiver.lastError ? html`<p class="notice bad">${receiver.lastError}</p>` : nothing}
      ${facts([
        [t("events.undelivered"), count(receiver.undelivered)],
        [t("events.since"), receiver.oldestUndeliveredAt && dateTime(receiver.oldestUndeliveredAt)],
        [t("events.setAsideCount"), count(receiver.setAside)],
        [t("events.types"), receiver.types.length && receiver.types.map((type) => html` <code>${type}</code>`)],
      ])}`,
    receiver.lastError ? remedies(receiver) : nothing,
  )}
  ${receiver.refused.length ? setAside(receiver) : nothing}`;

  const none = () => html`<div class="card">${empty("truck", t("events.none"), t("events.noneText"))}</div>`;
  return {
    title: () => t("events"),
    view: () =>
      html`${header(t("events"))} ${complaint(doing.error)} ${loaded(receivers, (all) => (all.length ? all.map(section) : none()))}`,
  };
}
