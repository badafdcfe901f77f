import { dialog, failRefund, openConsole, paidOrder, panel } from "./console.js";
import { button, expect, expectAccessible, heading, signIn, test, unique } from "./fixtures.js";
import { broken, losingAnswers, stalled } from "./network.js";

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
  await expect(page).toHaveTitle(/^Products/);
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
  await expect(page).not.toHaveTitle(/^Products/);
  await release();

  await expect(dialog(page)).toContainText("This may have been carried out all the same.");
  await mend();
  await button(page, "Refund $20.00").click();
  await expect(page.getByRole("alert")).toContainText("A refund has been made since you opened this, perhaps yours.");
  expect(await refundsOf(shop, order)).toMatchObject([{ amount: 2000, lines: [{ sku: mug.sku, quantity: 1 }] }]);
});

test("a refund that never arrived is not repeated on top of a colleague's", async ({ page, shop }) => {
  const mug = await shop.product();
  const order = await paidOrder(shop, [{ sku: mug.sku, quantity: 2 }]);
  await openConsole(page, `/orders/${order.id}`);
  await chooseUnits(page, mug, 1);
  const mend = await broken(page, REQUEST);
  await button(page, "Refund $20.00").click();
  await expect(dialog(page)).toContainText("This may have been carried out all the same.");
  await mend();

  await shop.admin("POST", `/orders/${order.id}/refunds`, { amount: 2000, restock: false });
  await button(page, "Refund $20.00").click();

  await expect(page.getByRole("alert")).toContainText("A refund has been made since you opened this");
  expect(await refundsOf(shop, order)).toHaveLength(1);
});

test("a refund stops for a new shipment, and a shipment for a new refund or address", async ({ page, shop }) => {
  const order = await paidOrder(shop, [await shop.product()]);
  const path = `/orders/${order.id}`;
  async function expectStop(confirm, news) {
    await button(dialog(page), confirm).click();
    await expect(page.getByRole("alert")).toContainText(news);
    await button(page, "Go back").click();
  }
  async function typeShipment() {
    await button(page, "Mark as shipped").click();
    await dialog(page).getByLabel("Carrier").fill("DHL");
    await dialog(page).getByLabel("Tracking number").fill("JD01");
  }
  await openConsole(page, path);

  await typeShipment();
  await shop.admin("PUT", `${path}/shipping-address`, { ...order.shippingAddress, city: "York" });
  await expectStop("Save shipment", "The address has changed");
  await typeShipment();
  await shop.admin("POST", `${path}/refunds`, { amount: 500, restock: false });
  await expectStop("Save shipment", "A refund has been made since you opened this.");
  await typeShipment();
  await expect(dialog(page)).toContainText("Check what is still to be sent.");
  await button(page, "Go back").click();
  await button(page, "Refund").click();
  await shop.admin("PUT", `${path}/shipment`, { carrier: "UPS", trackingNumber: "1Z999" });
  await expectStop("Refund $15.00", "Someone has just saved the shipment UPS 1Z999.");

  expect(await shop.admin("GET", path)).toMatchObject({ refunds: [{ amount: 500 }], shipment: { carrier: "UPS" } });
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

  await expect(page.getByRole("alert")).toContainText("A refund has been made since you opened this.");
  expect(await refundsOf(shop, order)).toHaveLength(1);
});

test("a free order is undone, and its buyer sees it as cancelled", async ({ page, shop }) => {
  const gift = await shop.product({ price: 0 });
  const buyer = await shop.buyer([gift]);
  const order = await buyer.checkOut();
  await openConsole(page, `/orders/${order.id}`);

  await button(page, "Undo order").click();
  await button(dialog(page), "Undo order").click();

  await expect(page.getByRole("heading", { level: 1 })).toHaveText(/Order\s+Refunded/);
  expect(await stockOf(shop, gift)).toMatchObject({ available: 10, sold: 0 });
  await signIn(page, `/orders/${order.id}`, buyer);
  await expect(heading(page, "This order is cancelled")).toBeVisible();
  await expect(heading(page, "Refunds")).toBeHidden();
});

test("a bounced refund can be asked for again, also after another of the same amount", async ({
  page,
  request,
  shop,
}) => {
  const [mug, cup] = [await shop.product(), await shop.product()];
  const order = await paidOrder(shop, [{ sku: mug.sku, quantity: 2 }, cup]);
  const refundOne = ({ sku }) =>
    shop.admin("POST", `/orders/${order.id}/refunds`, { lines: [{ sku, quantity: 1 }], restock: true });
  const refund = await refundOne(mug);
  await refundOne(cup);
  await expect.poll(() => refundsOf(shop, order)).toMatchObject([{ status: "DONE" }, { status: "DONE" }]);

  await failRefund(request, refund);
  await openConsole(page, `/orders/${order.id}`);
  await expect(panel(page, "Refunds")).toContainText(/Bounced.*did not reach the buyer/s);
  await expect(heading(page, "Refund failed")).toBeVisible();

  await button(page, "Ask again").click();
  await button(page, "Refund $20.00").click();

  await expect(panel(page, "Refunds")).toContainText(/Bounced.*Done.*Done/s);
  await expect(button(page, "Ask again")).toBeHidden();
  await expect(heading(page, "Refund failed")).toBeHidden();
  expect(await stockOf(shop, mug)).toMatchObject({ available: 9, sold: 1 });
});

test("a shop without providers is not offered their pages, and its backend pays the refunds", async ({
  page,
  shop,
}) => {
  const order = await paidOrder(shop, [{ sku: (await shop.product()).sku }]);
  await openConsole(page, `/orders/${order.id}`);
  await expect(panel(page, "History")).toBeVisible();

  await expect(page.getByRole("link", { name: /Reconciliation|Disputes/ })).toBeHidden();
  await button(page, "Refund").click();
  await expect(dialog(page)).toContainText("your payment backend moves the money");
  await page.goto("/admin/#/reconciliation");
  await expect(heading(page, "No payment provider is set up")).toBeVisible();
  const period = { from: "2020-01-01T00:00:00Z", to: "2020-01-02T00:00:00Z" };
  await expect(shop.admin("POST", "/reconciliations", { method: "STRIPE", ...period })).rejects.toThrow(
    "METHOD_NOT_OFFERED",
  );
});
