import { action } from "../../core/action.js";
import { msUntil } from "../../core/clock.js";
import { url } from "../../core/http.js";
import { nothing } from "../../core/screen.js";
import { admin, postOnce, refusedAt } from "../api.js";
import { extendButton } from "../orders/extend.js";
import { changeButton, changeLink } from "../ui/changes.js";
import { ask } from "../ui/dialog.js";
import { countField } from "../ui/inputs.js";

/**
 * @param {string} id
 * @param {() => Promise<void>} changed
 */
export function saleControls(id, changed) {
  const path = url`/sales/${id}`;
  const switching = action();
  const post = (/** @type {string} */ verb) => admin("POST", `${path}/${verb}`).then(changed);

  const end = () =>
    ask(
      {
        title: "End this sale?",
        text: "It cannot be reopened. Accepted purchases stay, and unsold units go back on the shelf.",
        confirm: "End sale",
      },
      () => post("end"),
    );

  return {
    switching,
    /** @param {string} sku */
    adjust: (sku) =>
      ask(
        {
          title: `Adjust ${sku}`,
          text: "Units come from the shelf and go back to it. Those that buyers have claimed are never taken.",
          confirm: "Adjust",
          fields: countField("delta", "Units to add", undefined, {
            required: true,
            min: undefined,
            hint: "A negative number takes units out.",
          }),
        },
        ({ delta }, occasion) =>
          postOnce(`${path}/adjustments`, { sku, delta: Number(delta) }, { occasion }).then(
            changed,
            refusedAt("delta", "INSUFFICIENT_STOCK"),
          ),
      ),
    /** @param {Sale} sale */
    buttons({ state, startsAt }) {
      const paused = state === "PAUSED";
      const running = state !== "ENDED";
      const verb = paused ? "resume" : "pause";
      return [
        running && msUntil(startsAt) > 0 ? changeLink("Edit", `${path}/edit`) : extendButton(path, "of this sale"),
        running
          ? changeButton(paused ? "Resume" : "Pause", () => switching.run(() => post(verb), verb), {
              busy: switching.busy,
            })
          : nothing,
        running ? changeButton("End", end, { style: "danger" }) : nothing,
      ];
    },
  };
}
