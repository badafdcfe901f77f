// What the console's tests have in common.
import { createHmac, randomUUID } from "node:crypto";
import { readFile } from "node:fs/promises";
import { button, expect, signIn, test } from "./fixtures.js";

export const LAPTOP = { width: 1280, height: 800 };

export const openConsole = (page, path) => signIn(page, path, { app: "/admin/" });
export const dialog = (page) => page.getByRole("dialog");
export const figure = (page, label) => page.locator(".stats div", { hasText: label }).locator("dd");
export const rowOf = (page, order) => page.getByRole("row").filter({ has: page.getByTitle(order.id) });
export const panel = (page, name) =>
  page.locator("section").filter({ has: page.getByRole("heading", { name, exact: true }) });

/** The field is marked, and the complaint is shown with it. */
export async function expectComplaint(field, text) {
  await expect(field).toHaveAttribute("aria-invalid", "true");
  await expect(field).toHaveAccessibleDescription(text);
}

export const uploadCsv = (page, text) =>
  page
    .getByLabel("CSV or Excel file")
    .setInputFiles({ name: "file.csv", mimeType: "application/vnd.ms-excel", buffer: Buffer.from(text) });

export async function downloadCsv(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Download CSV").click()]);
  return readFile(await download.path(), "utf8");
}

/** Checks out a cart with these lines, pays, and resolves with the order as an admin sees it. */
export async function paidOrder(shop, lines, address) {
  const order = await (await shop.buyer(lines)).checkOut(address);
  await order.pay();
  const read = () => shop.admin("GET", `/orders/${order.id}`);
  await expect.poll(async () => (await read()).status).toBe("PAID");
  return read();
}

/** Reports a refund as failed, as the shop's payment backend would. */
export async function failRefund(request, refund) {
  const { WEBHOOK_SECRET } = process.env;
  test.skip(!WEBHOOK_SECRET, "needs the shop's webhook secret, which BrowserTest gives");
  const data = JSON.stringify({ type: "refund.failed", data: { refundId: refund.id } });
  const [id, seconds] = [randomUUID(), String(Math.floor(Date.now() / 1000))];
  const key = Buffer.from(WEBHOOK_SECRET.replace("whsec_", ""), "base64");
  const signature = createHmac("sha256", key).update(`${id}.${seconds}.${data}`).digest("base64");
  const headers = { "webhook-id": id, "webhook-timestamp": seconds, "webhook-signature": `v1,${signature}` };
  await expect(
    await request.post("/api/v1/webhooks/payments", {
      data,
      headers: { ...headers, "Content-Type": "application/json" },
    }),
  ).toBeOK();
}

/** The next PUT or POST is carried out, and its answer never arrives. Reads go through. */
export async function loseNextChange(page) {
  let lost = false;
  await page.route("**/api/v1/admin/**", async (route) => {
    if (lost || route.request().method() === "GET") return route.fallback();
    lost = true;
    await route.fetch();
    await route.abort();
  });
}
