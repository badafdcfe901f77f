// An order's shipment, on the order's page.
import { dateTime } from "../../core/format.js";
import { codeOf, Complaint, url } from "../../core/http.js";
import { html, nothing } from "../../core/screen.js";
import { keep, recall } from "../../core/storage.js";
import { field } from "../../ui/form.js";
import { admin } from "../api.js";
import { standingRefunds } from "../orders/refundable.js";
import { changeButton } from "../ui/changes.js";
import { ask } from "../ui/dialog.js";
import { facts, panel, warning } from "../ui/layout.js";

/** @param {Order} order */
export const isToShip = ({ status, shipment, reason }) => status === "PAID" && !shipment && reason !== "RESTOCKED";

/** @type {(order: Order, state: Resource<Order>) => void} */
const askForTracking = (order, state) => {
  const { shipment } = order;
  const doubt = doubtAbout(order);
  ask(
    {
      title: shipment ? "Correct the shipment" : "Mark as shipped",
      text: "The buyer sees the carrier and the tracking number on their order.",
      confirm: "Save shipment",
      fields: [
        doubt ? warning(doubt) : nothing,
        field("carrier", "Carrier", { value: shipment?.carrier ?? recall("carrier"), required: true, maxLength: 100 }),
        field("trackingNumber", "Tracking number", { value: shipment?.trackingNumber, required: true, maxLength: 100 }),
        field("trackingUrl", "Tracking link", {
          value: shipment?.trackingUrl,
          maxLength: 2048,
          hint: "Optional. It starts with https://.",
        }),
      ],
    },
    async (body) => {
      const path = url`/orders/${order.id}`;
      const stored = (await admin("GET", path)).shipment;
      if (stored && !sameTracking(stored, shipment) && !sameTracking(stored, body)) {
        await state.reload();
        throw new Complaint(
          `Someone has just saved ${stored.carrier} ${stored.trackingNumber}. Go back and look at it first.`,
        );
      }
      try {
        state.set(await admin("PUT", `${path}/shipment`, { body }));
      } catch (error) {
        if (codeOf(error) !== "NOT_SHIPPABLE") throw error;
        await state.reload();
        throw new Complaint("This order has been refunded or restocked in the meantime, so it cannot be shipped.");
      }
      keep("carrier", body.carrier);
    },
  );
};

/** @type {(one?: Partial<Shipment>, other?: Partial<Shipment>) => boolean} */
const sameTracking = (one, other) => one?.carrier === other?.carrier && one?.trackingNumber === other?.trackingNumber;

/** @param {Order} order */
function doubtAbout(order) {
  if (order.rehearsal) return "This order is from a rehearsal. Ship nothing.";
  if (!order.shippingAddress) return "This order has no address.";
  return standingRefunds(order).length ? "This order has a refund. Check what is still to be sent." : undefined;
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
