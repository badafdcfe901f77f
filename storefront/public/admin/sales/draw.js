import { dateTime } from "../../core/format.js";
import { request, url } from "../../core/http.js";
import { poll, resource } from "../../core/resource.js";
import { html, nothing } from "../../core/screen.js";
import { field } from "../../ui/form.js";
import { loaded } from "../../ui/states.js";
import { admin } from "../api.js";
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
        title: "Give the beacon's value",
        text: `Copy it exactly from: ${draw.value?.beaconSource}. It cannot be changed, and the draw follows at once.`,
        confirm: "Draw",
        fields: field("value", "Value", { required: true, maxLength: 512 }),
      },
      (body) => admin("PUT", url`/sales/${id}/beacon`, { body }).then(draw.reload),
    );

  const needsBeacon = (/** @type {Draw} */ { listHash, beaconSource, beacon }) => listHash && beaconSource && !beacon;
  const code = (/** @type {string | undefined} */ text) => text && html`<code>${text}</code>`;

  /** @param {Draw} now */
  const view = (now) =>
    facts([
      [
        "State",
        now.seed
          ? "Drawn"
          : needsBeacon(now)
            ? "Waiting for the beacon"
            : now.listHash
              ? "Entries are closed"
              : "Not drawn yet",
      ],
      ["Entries close", dateTime(now.drawAt)],
      ["Tickets", count(now.entries)],
      ["Beacon's source", now.beaconSource],
      ["Beacon", now.beacon],
      ["Hash of the seed", code(now.seedHash)],
      ["Seed", code(now.seed)],
    ]);

  return () =>
    panel(
      "The draw",
      loaded(draw, view),
      draw.value && needsBeacon(draw.value)
        ? changeButton("Give the beacon", giveBeacon, { style: "primary" })
        : nothing,
    );
}
