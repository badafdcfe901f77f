// An order's shipment, on the order's page.
import { dateTime } from "../../core/format.js";
import { codeOf, Complaint, url } from "../../core/http.js";
import { html, nothing } from "../../core/screen.js";
import { keep, recall } from "../../core/storage.js";
import { field } from "../../ui/form.js";
import { admin } from "../api.js";
import { compared } from "../conflict/fields.js";
import { saver } from "../conflict/saver.js";
import { requireAsSeen } from "../orders/as-seen.js";
import { standingRefunds } from "../orders/refundable.js";
import { t } from "../texts.js";
import { changeButton } from "../ui/changes.js";
import { ask } from "../ui/dialog.js";
import { facts, panel, warning } from "../ui/layout.js";

/** @param {Order} order */
export const isToShip = ({ status, shipment, reason }) => status === "PAID" && !shipment && reason !== "RESTOCKED";

/** They are one row, because a number belongs to its carrier, and a link to its number. */
const comparedFields = () => [
  compared.custom(["carrier", "trackingNumber", "trackingUrl"], t("tracking"), (shipment) =>
    [shipment.carrier, shipment.trackingNumber, shipment.trackingUrl].filter(Boolean).join("\n"),
  ),
];

/** @type {(order: Order, state: Resource<Order>) => void} */
const askForTracking = (order, state) => {
  const { shipment } = order;
  const save = saver(async () => {
    const { version, tag } = await requireAsSeen(order, state.reload, { shipment: true });
    return { version: version.shipment ?? {}, tag };
  });
  ask(
    {
      title: shipment ? t("tracking.correctAsk") : t("tracking.ship"),
      text: t("tracking.text"),
      confirm: t("tracking.save"),
      fields: [
        doubtsAbout(order).map(warning),
        field("carrier", t("tracking.carrier"), {
          value: shipment?.carrier ?? recall("device.carrier"),
          required: true,
          maxLength: 100,
        }),
        field("trackingNumber", t("tracking.number"), {
          value: shipment?.trackingNumber,
          required: true,
          maxLength: 100,
        }),
        field("trackingUrl", t("tracking.link"), {
          value: shipment?.trackingUrl,
          maxLength: 2048,
          hint: t("tracking.linkHint"),
        }),
      ],
    },
    async (typed) => {
      try {
        const saved = await save({ version: shipment ?? {} }, typed, comparedFields(), (body, ifMatch) =>
          admin("PUT", url`/orders/${order.id}/shipment`, { body, ifMatch }),
        );
        if (saved) state.set(saved.answer);
        else await state.reload();
      } catch (error) {
        if (codeOf(error) !== "NOT_SHIPPABLE") throw error;
        await state.reload();
        throw new Complaint(t("tracking.notShippable"));
      }
      keep("device.carrier", typed.carrier);
    },
  );
};

/** @param {Order} order */
function doubtsAbout(order) {
  if (order.rehearsal) return [t("tracking.rehearsal")];
  const refunds = standingRefunds(order);
  const due = refunds.some(({ status }) => status === "DUE");
  return [
    order.shippingAddress ? "" : t("tracking.noAddress"),
    refunds.length ? t(due ? "tracking.refundDue" : "tracking.refunded") : "",
  ].filter(Boolean);
}

/** @type {(order: Order, state: Resource<Order>) => unknown} */
export function shipmentPanel(order, state) {
  const edit = () => askForTracking(order, state);
  if (isToShip(order)) {
    const button = changeButton(t("tracking.ship"), edit, { style: "dark" });
    return panel(t("tracking"), html`<p class="muted">${t("tracking.waiting")}</p>`, button);
  }
  if (!order.shipment) return nothing;
  const { carrier, trackingNumber, trackingUrl = "", shippedAt } = order.shipment;
  const link = html`<a href=${trackingUrl} target="_blank" rel="noreferrer">${trackingNumber}</a>`;
  return panel(
    t("tracking"),
    facts([
      [t("tracking.carrier"), carrier],
      [t("tracking.number"), /^https?:/i.test(trackingUrl) ? link : trackingNumber],
      [t("tracking.shippedAt"), dateTime(shippedAt)],
    ]),
    order.status === "PAID" && order.reason !== "RESTOCKED" ? changeButton(t("tracking.correct"), edit) : nothing,
  );
}
