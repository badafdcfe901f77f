import { request } from "./http.js";

/** Filled before the first page opens. */
export const config = /** @type {Config} */ ({});

/** Empty until the settings have come, so that no shop ever shows another's name. */
export const shopName = () => (config.currency ? (config.name ?? "Doorbuster") : "");

export async function loadConfig() {
  Object.assign(config, await request("GET", "/storefront"));
}
