// The networks that shoppers have. Each function resolves with another, which makes the network good again.
import { setTimeout } from "node:timers/promises";

const API = "**/api/v1/**";

async function intercept(page, pattern, handler) {
  // A test may end while a request is held.
  const route = (each) => handler(each).catch(() => {});
  await page.route(pattern, route);
  return () => page.unroute(pattern, route);
}

/** Each request arrives `ms` late. */
export const slow = (page, ms = 300, pattern = API) =>
  intercept(page, pattern, (route) => setTimeout(ms).then(() => route.fallback()));

/** Requests wait until the network is made good, so a test can look at a busy state for as long as it needs. */
export async function stalled(page, pattern) {
  let resolve;
  const promise = new Promise((mended) => (resolve = mended));
  await intercept(page, pattern, (route) => promise.then(() => route.fallback()));
  return async () => resolve();
}

/** The server carries each request out, and its answer never arrives. */
export const losingAnswers = (page, pattern) =>
  intercept(page, pattern, (route) => route.fetch().then(() => route.abort()));

/** No request reaches the server, although the device thinks that it is online. */
export const broken = (page, pattern = API) => intercept(page, pattern, (route) => route.abort());

/** The device knows that it has no connection. */
export async function offline(page) {
  await page.context().setOffline(true);
  return () => page.context().setOffline(false);
}
