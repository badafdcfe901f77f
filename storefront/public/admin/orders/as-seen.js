// Two people may be working on one order. So a dialog reads it again just before it changes it.
import { Complaint, url } from "../../core/http.js";
import { sameAddress } from "../../ui/address.js";
import { tagged } from "../api.js";
import { t } from "../texts.js";

/**
 * @typedef {object} Own
 * @property {boolean} [refund] the dialog may have made a refund itself, in a try that got no answer
 * @property {boolean} [shipment] the dialog replaces the shipment, and compares that itself
 */

/**
 * Stops the dialog if the order's refunds, shipment or address are not those that it opened on.
 * @param {Order} seen
 * @param {() => Promise<unknown>} reload brings the page behind the dialog up to date
 * @param {Own} own
 * @returns {Promise<import("../api.js").Tagged>} the order as it is now
 */
export async function requireAsSeen(seen, reload, own) {
  const stored = await tagged("GET", url`/orders/${seen.id}`);
  const news = difference(seen, stored.version, own);
  if (!news) return stored;
  await reload();
  throw new Complaint(t("asSeen.stopped", { news }));
}

/** @type {(seen: Order, stored: Order, own: Own) => string | undefined} */
function difference(seen, stored, own) {
  const [before, after] = [seen.refunds ?? [], stored.refunds ?? []];
  const { shipment } = stored;
  if (after.length > before.length) return t(own.refund ? "asSeen.ownRefund" : "asSeen.refund");
  if (failures(before) !== failures(after)) return t("asSeen.refundChanged");
  if (shipment && !own.shipment && !sameTracking(shipment, seen.shipment)) return t("asSeen.shipment", shipment);
  return sameAddress(seen.shippingAddress, stored.shippingAddress) ? undefined : t("asSeen.address");
}

/** A refund that goes from due to done is no news. @param {OrderRefund[]} refunds */
const failures = (refunds) => refunds.flatMap(({ id, status }) => (status === "FAILED" ? id : [])).join();

/** @type {(one: Shipment, other?: Partial<Shipment>) => boolean} */
const sameTracking = (one, other) => one.carrier === other?.carrier && one.trackingNumber === other?.trackingNumber;
