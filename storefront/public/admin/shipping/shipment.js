// An order's shipment, on the order's page.
import { dateTime } from "../../core/format.js";
import { codeOf, Complaint, url } from "../../core/http.js";
import { html, nothing } from "../../core/screen.js";
import { keep, recall } from "../../core/storage.js";
import { field } from "../../ui/form.js";
import { admin } from "../api.js";
import { requireAsSeen } from "../orders/as-seen.js";
import { standingRefunds } from "../orders/refundable.js";
import { changeButton } from "../ui/changes.js";
import { ask } from "../ui/dialog.js";
import { facts, panel, warning } from "../ui/layout.js";

/** @param {Order} order */
export const isToShip = ({ status, shipment, reason }) => status === "PAID" && !shipment && reason !== "RESTOCKED";

/** @type {(order: Order, state: Resource<Order>) => void} */
const askForTracking = (order, state) => {
  const { shipment } = order;
  ask(
    {
      title: shipment ? "Correct the shipment" : "Mark as shipped",
      text: "The buyer sees the carrier and the tracking number on their order.",
      confirm: "Save shipment",
      fields: [
        doubtsAbout(order).map(warning),
        field("carrier", "Carrier", {
          value: shipment?.carrier ?? recall("device.carrier"),
          required: true,
          maxLength: 100,
        }),
        field("trackingNumber", "Tracking number", { value: shipment?.trackingNumber, required: true, maxLength: 100 }),
        field("trackingUrl", "Tracking link", {
          value: shipment?.trackingUrl,
          maxLength: 2048,
          hint: "Optional. It starts with https://.",
        }),
      ],
    },
    async (body) => {
      await requireAsSeen(order, state.reload, { shipment: body });
      try {
        state.set(await admin("PUT", url`/orders/${order.id}/shipment`, { body }));
      } catch (error) {
        if (codeOf(error) !== "NOT_SHIPPABLE") throw error;
        await state.reload();
        throw new Complaint("This order has been refunded or restocked in the meantime, so it cannot be shipped.");
      }
      keep("device.carrier", body.carrier);
    },
  );
};

/** @param {Order} order */
function doubtsAbout(order) {
  if (order.rehearsal) return ["This order is from a rehearsal. Ship nothing."];
  const refunds = standingRefunds(order);
  const refund = refunds.some(({ status }) => status === "DUE") ? "a refund that is due" : "a refund";
  return [
    order.shippingAddress ? "" : "This order has no address.",
    refunds.length ? `This order has ${refund}. Check what is still to be sent.` : "",
  ].filter(Boolean);
}

/** @type {(order: Order, state: Resource<Order>) => unknown} */
export function shipmentPanel(order, state) {
  const edit = () => askForTracking(order, state);
  if (isToShip(order)) {
    const button = changeButton("Mark as shipped", edit, { style: "dark" });
    return panel("Shipment", html`<p class="muted">Paid, and not shipped yet.</p>`, button);
  }
  if (!order.shipment) return nothing;
  const { carrier, trackingNumber, trackingUrl = "", shippedAt } = order.shipment;
  const link = html`<a href=${trackingUrl} target="_blank" rel="noreferrer">${trackingNumber}</a>`;
  return panel(
    "Shipment",
    facts([
      ["Carrier", carrier],
      ["Tracking number", /^https?:/i.test(trackingUrl) ? link : trackingNumber],
      ["Shipped", dateTime(shippedAt)],
    ]),
    order.status === "PAID" && order.reason !== "RESTOCKED" ? changeButton("Correct", edit) : nothing,
  );
}
