// What can still change once a sale has opened: the times to come, and a queue's pace.
import { msUntil } from "../../core/clock.js";
import { url } from "../../core/http.js";
import { html, nothing } from "../../core/screen.js";
import { toast } from "../../ui/toast.js";
import { admin, tagged } from "../api.js";
import { compared } from "../conflict/fields.js";
import { saver } from "../conflict/saver.js";
import { t } from "../texts.js";
import { ask } from "../ui/dialog.js";
import { timeField, toTime } from "../ui/inputs.js";
import { hasTickets } from "./mode.js";
import { comparedPace, paceField } from "./pace.js";

/**
 * Saves a dialog's fields. If someone else has changed one of them since the dialog opened, the admin chooses.
 * @param {Sale} seen
 * @param {import("../conflict/fields.js").Compared[]} fields
 * @returns {(body: import("../conflict/fields.js").Version) => Promise<void>}
 */
function patcher(seen, fields) {
  const path = url`/sales/${seen.id}`;
  const save = saver(() => tagged("GET", path));
  return async (mine) => {
    const saved = await save({ version: seen }, mine, fields, (_, ifMatch, body) =>
      admin("PATCH", path, { body, ifMatch }),
    );
    toast(t(saved ? "timing.saved" : "conflict.tookTheirs"));
  };
}

/** @type {(sale: Sale, changed: () => Promise<void>) => unknown} */
export function changeTimes(sale, changed) {
  const withStart = msUntil(sale.startsAt) > 0;
  const patch = patcher(sale, [compared.time("startsAt", t("starts")), compared.time("endsAt", t("ends"))]);
  return ask(
    {
      title: t(withStart ? "timing.both" : "timing.end"),
      text: t(hasTickets(sale) ? "timing.ticketsText" : "timing.text"),
      confirm: t("saleForm.save"),
      fields: html`${withStart ? timeField("startsAt", t("starts"), sale.startsAt, { required: true }) : nothing}
        ${timeField("endsAt", t("ends"), sale.endsAt, { required: true })}`,
    },
    async (values) => {
      await patch({ startsAt: toTime(values, "startsAt") ?? sale.startsAt, endsAt: toTime(values, "endsAt") });
      await changed();
    },
  );
}

/** @type {(sale: Sale, unitsLeft: number, changed: () => Promise<void>) => unknown} */
export function changePace(sale, unitsLeft, changed) {
  const patch = patcher(sale, [comparedPace()]);
  return ask(
    {
      title: t("salePace.change"),
      text: t("salePace.changeText"),
      confirm: t("saleForm.save"),
      fields: (/** @type {Typed} */ values) => paceField(values.ordersPerSecond ?? sale.ordersPerSecond, unitsLeft),
    },
    async ({ ordersPerSecond }) => {
      await patch({ ordersPerSecond: Number(ordersPerSecond) });
      await changed();
    },
  );
}
