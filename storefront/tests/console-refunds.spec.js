import { createHmac, randomUUID } from "node:crypto";
import { dialog, openConsole, paidOrder, panel } from "./console.js";
import { button, expect, expectAccessible, test, unique } from "./fixtures.js";
import { losingAnswers, stalled } from "./network.js";

const { WEBHOOK_SECRET } = process.env;
const REQUEST = "**/orders/*/refunds";

const refundsOf = async (shop, order) => (await shop.admin("GET", `/orders/${order.id}`)).refunds ?? [];
const stockOf = (shop, { sku }) => shop.admin("GET", `/products/${sku}/stock`);

async function chooseUnits(page, { title }, units) {
  await button(page, "Refund").click();
  await dialog(page).getByLabel("What to refund").selectOption("Some items");
  await dialog(page).getByLabel(title).fill(String(units));
}

test("units are refunded for the amounts shown, and only they are restocked", async ({ page, shop }) => {
  const mug = await shop.product({ price: 400, shippingProfile: await shop.shippingProfile([{ fee: 490 }]) });
  const { name } = await shop.promotion({ name: unique("Two off"), type: "AMOUNT_OFF", amount: 200, skus: [mug.sku] });
  const probe = await shop.buyer([{ sku: mug.sku, quantity: 3 }]);
  await expect.poll(async () => (await probe.call("GET", "/cart")).total).toBe(1000);
  const order = await paidOrder(shop, [{ sku: mug.sku, quantity: 3 }]);
  await openConsole(page, `/orders/${order.id}`);
  await expect(page.getByRole("main")).toContainText(name);

  await chooseUnits(page, mug, 1);
  await dialog(page).getByLabel("back in stock").check();
  await expectAccessible(page);
  await button(page, "Refund $3.33").dblclick();
  await expect(panel(page, "Refunds")).toContainText(/\$3\.33\s*Done/);
  await expect(page.getByText("1 refunded · 1 back in stock")).toBeVisible();

  await chooseUnits(page, mug, 2);
  await expect(button(page, "Refund $6.67")).toBeVisible();
  await dialog(page).getByLabel("Refund the shipping too ($4.90)").check();
  await button(page, "Refund $11.57").click();

  await expect(page.getByRole("heading", { level: 1 })).toHaveText(/Order\s+Refunded/);
  await expect(panel(page, "History")).toContainText(
    /Placed.*\$14\.90 received.*\$3\.33 became due.*\$3\.33 paid back.*\$11\.57 became due.*\$11\.57 paid back/s,
  );
  await expect(button(page, "Refund")).toBeHidden();
  await expectAccessible(page);
  expect(await stockOf(shop, mug)).toMatchObject({ available: 8, sold: 2 });
});

test("a confirmed dialog cannot be left while it works, and a lost answer refunds once", async ({ page, shop }) => {
  const mug = await shop.product();
  const order = await paidOrder(shop, [{ sku: mug.sku, quantity: 2 }]);
  await openConsole(page, "/products");
  await page.goto(`/admin/#/orders/${order.id}`);
  await chooseUnits(page, mug, 1);
  const mend = await losingAnswers(page, REQUEST);
  const release = await stalled(page, REQUEST);

  await button(page, "Refund $20.00").click();
  await expect(dialog(page)).toContainText("Working on it…");
  await expect(button(page, "Go back")).toBeDisabled();
  await page.keyboard.press("Escape");
  await page.keyboard.press("Escape");
  await page.goBack();
  await expect(page).toHaveTitle(/^Products/);
  await expect(dialog(page)).toBeVisible();
  await page.goForward();
  await release();

  await expect(dialog(page)).toContainText("This may have been carried out all the same.");
  await mend();
  await button(page, "Refund $20.00").click();
  await expect(dialog(page)).toBeHidden();
  expect(await refundsOf(shop, order)).toMatchObject([{ amount: 2000, lines: [{ sku: mug.sku, quantity: 1 }] }]);
});

test("a second tab does not refund the same complaint again", async ({ page, context, shop }) => {
  const mug = await shop.product();
  const order = await paidOrder(shop, [{ sku: mug.sku, quantity: 2 }]);
  await openConsole(page, `/orders/${order.id}`);
  await chooseUnits(page, mug, 1);
  const other = await context.newPage();
  await other.goto(page.url());
  await chooseUnits(other, mug, 1);

  await button(other, "Refund $20.00").click();
  await expect(dialog(other)).toBeHidden();
  await button(page, "Refund $20.00").click();

  await expect(page.getByRole("alert")).toContainText("refunds have changed since you opened this");
  expect(await refundsOf(shop, order)).toHaveLength(1);
});

test("a free order is undone", async ({ page, shop }) => {
  const gift = await shop.product({ price: 0 });
  const order = await (await shop.buyer([gift])).checkOut();
  await openConsole(page, `/orders/${order.id}`);

  await button(page, "Undo order").click();
  await button(dialog(page), "Undo order").click();

  await expect(page.getByRole("heading", { level: 1 })).toHaveText(/Order\s+Refunded/);
  expect(await stockOf(shop, gift)).toMatchObject({ available: 10, sold: 0 });
});

test("a refund that bounces is shown as such, and can be asked for again", async ({ page, request, shop }) => {
  test.skip(!WEBHOOK_SECRET, "needs the shop's webhook secret, which BrowserTest gives");
  const mug = await shop.product();
  const order = await paidOrder(shop, [{ sku: mug.sku, quantity: 2 }]);
  const lines = [{ sku: mug.sku, quantity: 1 }];
  const refund = await shop.admin("POST", `/orders/${order.id}/refunds`, { lines, restock: true });
  await expect.poll(() => refundsOf(shop, order)).toMatchObject([{ status: "DONE" }]);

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
  await openConsole(page, `/orders/${order.id}`);
  await expect(panel(page, "Refunds")).toContainText(/Bounced.*did not reach the buyer/s);

  await button(page, "Ask again").click();
  await button(page, "Refund $20.00").click();

  await expect(panel(page, "Refunds")).toContainText(/Bounced.*Done/s);
  await expect(button(page, "Ask again")).toBeHidden();
  expect(await stockOf(shop, mug)).toMatchObject({ available: 9, sold: 1 });
});
