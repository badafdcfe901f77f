/**
 * An order's status as its buyer sees it. The API calls a shipped order PAID, and a free one that was undone REFUNDED.
 * @param {Order} order
 */
export function stageOf({ status, shipment, total }) {
  if (status === "PAID" && shipment) return "SHIPPED";
  return status === "REFUNDED" && !total ? "CANCELLED" : status;
}
