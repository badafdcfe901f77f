// Two people may be working on one order. So a dialog reads it again just before it changes it.
import { Complaint, url } from "../../core/http.js";
import { sameAddress } from "../../ui/address.js";
import { admin } from "../api.js";

/** What the dialog may have done itself, in a try that got no answer. @typedef {{refund?: boolean, shipment?: Partial<Shipment>}} Own */

/**
 * Stops the dialog if the order's refunds, shipment or address are not those that it opened on.
 * @param {Order} seen
 * @param {() => Promise<unknown>} reload brings the page behind the dialog up to date
 * @param {Own} own
 */
export async function requireAsSeen(seen, reload, own) {
  const news = difference(seen, await admin("GET", url`/orders/${seen.id}`), own);
  if (!news) return;
  await reload();
  throw new Complaint(`${news} Nothing more was done. Go back and look at the order first.`);
}

/** @type {(seen: Order, stored: Order, own: Own) => string | undefined} */
function difference(seen, stored, own) {
  const [before, after] = [seen.refunds ?? [], stored.refunds ?? []];
  const { shipment } = stored;
  if (after.length > before.length) {
    return `A refund has been made since you opened this${own.refund ? ", perhaps yours" : ""}.`;
  }
  if (failures(before) !== failures(after)) return "A refund has changed since you opened this.";
  if (shipment && !sameTracking(shipment, seen.shipment) && !sameTracking(shipment, own.shipment)) {
    return `Someone has just saved the shipment ${shipment.carrier} ${shipment.trackingNumber}.`;
  }
  if (sameAddress(seen.shippingAddress, stored.shippingAddress)) return undefined;
  return "The address has changed since you opened this.";
}

/** A refund that goes from due to done is no news. @param {OrderRefund[]} refunds */
const failures = (refunds) => refunds.flatMap(({ id, status }) => (status === "FAILED" ? id : [])).join();

/** @type {(one: Shipment, other?: Partial<Shipment>) => boolean} */
const sameTracking = (one, other) => one.carrier === other?.carrier && one.trackingNumber === other?.trackingNumber;
