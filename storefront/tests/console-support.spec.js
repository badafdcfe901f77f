import { dialog, downloadCsv, expectComplaint, figure, openConsole, paidOrder, rowOf } from "./console.js";
import { ADDRESS, button, expect, expectAccessible, hurried, inMs, test, unique } from "./fixtures.js";
import { broken, slow } from "./network.js";

async function search(page, text) {
  await page.getByRole("searchbox").fill(text);
  await button(page, "Search").click();
}

test("an order is found by a pasted number or a name, and the export follows the filters", async ({ page, shop }) => {
  const surname = unique("x").replace("-", "");
  const address = { ...ADDRESS, name: `Alice ${surname}` };
  const kite = await shop.product();
  const [shipped, waiting] = await Promise.all([paidOrder(shop, [kite], address), paidOrder(shop, [kite], address)]);
  await shop.admin("PUT", `/orders/${shipped.id}/shipment`, { carrier: "DHL", trackingNumber: "JD01" });
  await expect.poll(async () => (await shop.admin("GET", `/orders?q=${surname}`)).items).toHaveLength(2);
  await openConsole(page, "/orders");

  await search(page, `Order number ${shipped.id}\u200b.`);
  await expect(page.locator("tbody tr")).toHaveText([/Shipped/]);
  await expect(page.getByRole("searchbox")).toHaveValue(shipped.id);
  await search(page, `ALICE ${surname}`);
  await expect(page.locator("tbody tr")).toHaveCount(2);
  await expectAccessible(page);

  const today = new Date(waiting.createdAt).toLocaleDateString("sv", { timeZone: "America/New_York" });
  await page.getByLabel("Show").selectOption("To ship");
  await page.getByLabel("First day").fill(today);
  await page.getByLabel("Last day").fill("2001-01-01");
  await button(page, "Search").click();
  await expectComplaint(page.getByLabel("Last day"), "This is before the start.");
  await page.getByLabel("Last day").fill(today);
  await button(page, "Search").click();
  await expect(page).toHaveURL(/status=PAID&shipped=false&from=/);
  await page.reload();

  await expect(page.getByLabel("Last day")).toHaveValue(today);
  await expect(rowOf(page, waiting)).toBeVisible();
  await expect(rowOf(page, shipped)).toBeHidden();
  const file = await downloadCsv(page);
  expect(file).toContain(waiting.id);
  expect(file).not.toContain(shipped.id);
});

test("an order's page recovers from a broken network, and its address can be changed", async ({ page, shop }) => {
  await page.clock.install();
  const order = await paidOrder(shop, [await shop.product()]);
  const mend = await broken(page, "**/admin/payments?*");
  await openConsole(page, `/orders/${order.id}`);
  await hurried(page, expect(page.getByRole("alert")).toContainText("We cannot reach the shop."));
  await mend();
  await button(page, "Try again").click();
  await expect(page.getByText("Payment of $20.00 received")).toBeVisible();

  await slow(page);
  await button(page, "Change").click();
  await page.getByLabel(/^\s*City/).fill("York");
  await button(page, "Save address").click();
  await expect(page.locator("address")).toContainText("York");
});

test("a buyer's page says why they lost, and erases them once nothing is unpaid", async ({ page, shop }) => {
  const kite = await shop.product();
  const paid = await paidOrder(shop, [kite]);
  const buyer = await shop.buyer([kite], paid.buyerId);
  const unpaid = await buyer.checkOut();
  const draw = await shop.sale({ mode: "DRAW", drawAt: inMs(3_600_000) });
  await buyer.call("POST", `/sales/${draw.id}/entry`);
  await shop.admin("POST", `/sales/${draw.id}/end`);
  await expect
    .poll(async () => (await shop.admin("GET", `/buyers/${buyer.name}`)).tickets)
    .toMatchObject([{ outcome: "LOST" }]);
  await openConsole(page, `/orders/${paid.id}`);
  await page.getByRole("link", { name: buyer.name }).click();
  await expect(page.getByRole("row", { name: draw.items[0].title })).toContainText("ended before its draw");
  await expectAccessible(page);

  await button(page, "Erase personal data").click();
  await expect(dialog(page)).toContainText("Paid and not shipped yet: 1 order.");
  await button(page, "Erase for good").click();
  await expect(dialog(page).getByRole("checkbox")).toHaveAttribute("aria-invalid", "true");
  await dialog(page).getByRole("checkbox").check();
  await button(page, "Erase for good").click();
  await expect(page.getByRole("alert")).toContainText("Nothing was erased.");
  await expect(dialog(page)).toContainText(`${unpaid.id} is unpaid`);
  await expectAccessible(page);
  await unpaid.cancel();
  await button(page, "Erase for good").click();

  await expect(page.getByText("2 orders and 1 ticket became anonymous.")).toBeVisible();
  await page.goto(`/admin/#/orders/${paid.id}`);
  await expect(page.getByText("Erased buyer")).toBeVisible();
  await expect(page.getByRole("main")).not.toContainText(ADDRESS.line1);
});

test("the carts have a statement, and their orders can get more time", async ({ page, shop }) => {
  const kite = await shop.product();
  const paid = await paidOrder(shop, [{ sku: kite.sku, quantity: 2 }]);
  const unpaid = await (await shop.buyer([kite])).checkOut();
  shop.later(unpaid.cancel);
  const deadline = async () => Date.parse((await shop.admin("GET", `/orders/${unpaid.id}`)).payBy);
  const before = await deadline();
  await openConsole(page, `/cart-statement?from=${paid.createdAt}`);

  await expect(figure(page, "Units sold")).toHaveText("2");
  await expect(figure(page, "Unpaid orders")).toHaveText("1");
  await expect(page.getByRole("main")).toContainText(/Received\s*\$40\.00.*It adds up/s);
  await expectAccessible(page);
  await button(page, "Extend payments").click();
  await button(page, "Extend").dblclick();

  await expect(page.getByText("Orders with a new deadline")).toBeVisible();
  expect((await deadline()) - before).toBe(15 * 60_000);
});
