import { dateTime } from "../../core/format.js";
import { request, url } from "../../core/http.js";
import { poll, resource } from "../../core/resource.js";
import { html, nothing } from "../../core/screen.js";
import { field } from "../../ui/form.js";
import { loaded } from "../../ui/states.js";
import { admin } from "../api.js";
import { t } from "../texts.js";
import { changeButton } from "../ui/changes.js";
import { ask } from "../ui/dialog.js";
import { count, facts, panel } from "../ui/layout.js";

const POLL_MS = 2000;

/**
 * @param {string} id
 * @param {AbortSignal} signal
 */
export function drawPanel(id, signal) {
  /** @type {Resource<Draw>} */
  const draw = resource(() => request("GET", url`/sales/${id}/draw?tickets=false`, { signal }));
  poll(draw, signal, () => (draw.value?.seed ? 30 * POLL_MS : POLL_MS));

  const giveBeacon = () =>
    ask(
      {
        title: t("drawing.giveValue"),
        text: t("drawing.copy", { source: String(draw.value?.beaconSource) }),
        confirm: t("drawing.confirm"),
        fields: field("value", t("drawing.value"), { required: true, maxLength: 512 }),
      },
      (body) => admin("PUT", url`/sales/${id}/beacon`, { body }).finally(draw.reload),
    );

  const needsBeacon = (/** @type {Draw} */ { listHash, beaconSource, beacon }) => listHash && beaconSource && !beacon;
  const code = (/** @type {string | undefined} */ text) => text && html`<code>${text}</code>`;

  /** @param {Draw} now */
  const view = (now) =>
    facts([
      [
        t("state"),
        now.seed
          ? t("drawing.drawn")
          : needsBeacon(now)
            ? t("drawing.waiting")
            : now.listHash
              ? t("drawing.closed")
              : t("drawing.notYet"),
      ],
      [t("defence.drawAt"), dateTime(now.drawAt)],
      [t("drawing.tickets"), count(now.entries)],
      [t("drawing.source"), now.beaconSource],
      [t("drawing.beacon"), now.beacon],
      [t("drawing.seedHash"), code(now.seedHash)],
      [t("drawing.seed"), code(now.seed)],
    ]);

  return () =>
    panel(
      t("drawing"),
      loaded(draw, view),
      draw.value && needsBeacon(draw.value)
        ? changeButton(t("drawing.give"), giveBeacon, { style: "primary" })
        : nothing,
    );
}
