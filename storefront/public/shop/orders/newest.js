import { call } from "../../account/session.js";

/** @type {(signal: AbortSignal) => Promise<Order[]>} */
export const newestOrders = async (signal) => (await call("GET", "/orders?limit=20", { signal })).items;

/**
 * Where the buyer had their last order sent. If that cannot be read, they type it.
 * @param {AbortSignal} signal
 */
export const lastAddress = async (signal) =>
  (await newestOrders(signal).catch(() => [])).find((order) => order.shippingAddress)?.shippingAddress;
