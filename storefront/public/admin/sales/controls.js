import { action } from "../../core/action.js";
import { msUntil } from "../../core/clock.js";
import { url } from "../../core/http.js";
import { nothing } from "../../core/screen.js";
import { admin, postOnce, refusedAt } from "../api.js";
import { extendButton } from "../orders/extend.js";
import { t } from "../texts.js";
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
        title: t("live.endAsk"),
        text: t("live.endText"),
        confirm: t("live.endConfirm"),
      },
      () => post("end"),
    );

  return {
    switching,
    /** @type {(sku: string, name: string) => unknown} */
    adjust: (sku, name) =>
      ask(
        {
          title: t("live.adjustItem", { name }),
          text: t("live.adjustText"),
          confirm: t("live.adjust"),
          fields: countField("delta", t("live.delta"), undefined, {
            required: true,
            min: undefined,
            hint: t("live.deltaHint"),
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
        running && msUntil(startsAt) > 0
          ? changeLink(t("edit"), `${path}/edit`)
          : extendButton(path, t("extend.ofSale")),
        running
          ? changeButton(paused ? t("live.resume") : t("live.pause"), () => switching.run(() => post(verb), verb), {
              busy: switching.busy,
            })
          : nothing,
        running ? changeButton(t("live.end"), end, { style: "danger" }) : nothing,
      ];
    },
  };
}
