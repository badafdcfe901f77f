// What the console's tests have in common.
import { readFile } from "node:fs/promises";
import { button, expect, signIn } from "./fixtures.js";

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
