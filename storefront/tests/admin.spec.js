import { dialog, downloadCsv, expectComplaint, figure, LAPTOP, rowOf, uploadCsv } from "./console.js";
import { button, expect, expectAccessible, heading, hurried, signIn, test, unique } from "./fixtures.js";

const app = "/admin/";

test.use({ viewport: LAPTOP });

test("an admin imports a file, opens a sale and watches it run", async ({ page, shop }) => {
  const sku = unique("file");
  await signIn(page, "/import", { app });

  await uploadCsv(page, `sku,title,price,stock\n${sku},Teapot,19.99,8\n${sku}-b,Cup,cheap,1\n`);
  await expect(page.getByRole("row").nth(1)).toHaveText(/^\s*3\s*.*price/is);
  await uploadCsv(page, `sku,title,price,stock\n${sku},Teapot,19.99,8\n`);
  await expect(page.getByRole("row", { name: `${sku} New` })).toContainText("$19.99");
  await expect(shop.admin("GET", `/products/${sku}/stock`)).rejects.toThrow("NOT_FOUND");
  await expectAccessible(page);
  await button(page, "Import this file").click();
  await page.getByRole("link", { name: "See the products" }).click();
  await expect(page).toHaveTitle(/^Products/);
  await expect(page.getByRole("row", { name: sku })).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("row", { name: sku }).getByRole("link").click();
  await expect(figure(page, "Available")).toHaveText("8");

  await page.getByRole("link", { name: "Put on sale" }).click();
  await page.getByLabel("Sale price").fill("4.35");
  await page.getByLabel("Units", { exact: true }).fill("9");
  await page.getByLabel("Ends (America/New_York)").fill("2099-07-01T09:30");
  await button(page, "Create sale").click();
  await expectComplaint(page.getByLabel(/^\s*Units/), /has 8 units available/);
  await expectAccessible(page);
  await page.getByLabel(/^\s*Units/).fill("5");
  await button(page, "Create sale").click();

  await expect(figure(page, "Left")).toHaveText("5");
  const sale = shop.endLater(await shop.admin("GET", `/sales/${page.url().split("/").pop()}`));
  expect(sale).toMatchObject({ state: "OPEN", endsAt: "2099-07-01T13:30:00Z", items: [{ sku, price: 435 }] });
  await expect(page.getByText(/Jul 1, 2099, 9:30\sAM EDT/)).toBeVisible();
  await shop.rivalBuys(sale);
  await (await shop.rivalBuys(sale)).pay();
  await expect(page.getByRole("img", { name: "Sold 1, Held 1, Ordering 0, Left 3" })).toBeVisible();
  await expect(page.getByText("Balanced", { exact: true })).toBeVisible();
  await expectAccessible(page);

  await button(page, `Adjust ${sku}`).click();
  await dialog(page).getByLabel("Units to add").fill("2");
  await button(dialog(page), "Adjust").click();
  await expect(figure(page, "Left")).toHaveText("5");
  await button(page, "Extend payments").click();
  await button(dialog(page), "Extend").click();
  await expect(page.getByText("Orders with a new deadline: 1.")).toBeVisible();
  await button(page, "Pause").click();
  await expect(button(page, "Resume")).toBeVisible();
  await button(page, "End").click();
  await button(dialog(page), "End sale").click();
  await expect(page.getByText("Ended", { exact: true })).toBeVisible();
});

test("an admin changes a sale before its start and pauses its campaign", async ({ page, shop }) => {
  const sale = await shop.sale({ startsInMs: 3_600_000, campaign: unique("Spring sale") });
  await signIn(page, `/sales/${sale.id}`, { app });

  await page.getByRole("link", { name: "Edit" }).click();
  await page.getByLabel("Sale price").fill("7");
  await button(page, "Save changes").click();
  await expect(page.getByRole("cell", { name: "$7.00" })).toBeVisible();
  await page.getByRole("link", { name: "Sales", exact: true }).click();
  await page.getByRole("link", { name: sale.campaign }).click();
  await button(page, "Pause all").click();
  await expectAccessible(page);
  await button(dialog(page), "Pause").click();

  await expect(page.getByText("The campaign is paused.")).toBeVisible();
  await expectAccessible(page);
});

test("an admin adds a product, stocks it and gives it a promotion", async ({ page, shop }) => {
  const sku = unique("new");
  await signIn(page, "/new-product", { app });
  await page.getByLabel(/^\s*SKU/).fill(sku);
  await page.getByLabel("Title").fill("Jug");
  await page.getByLabel("Price").fill("30");
  await button(page, "Save product").click();
  await button(page, "Adjust stock").click();
  await dialog(page).getByLabel("Units to add").fill("12");
  await dialog(page).getByLabel("Reason").fill("A delivery");
  await button(dialog(page), "Adjust").click();
  await expect(page.getByRole("row", { name: "A delivery" })).toContainText("+12");
  await expectAccessible(page);

  await page.goto(`${app}#/new-promotion`);
  await page.getByLabel(/^\s*Name/).fill(`Offer on ${sku}`);
  await page.getByLabel("Type").selectOption("TIERED");
  await page.getByLabel("Tier 1: spend").fill("50");
  await button(page, "Save promotion").click();
  await expectComplaint(page.getByLabel("Tier 1: save"), "Please fill this in.");
  await page.getByLabel("Tier 1: save").fill("7.50");
  await page.getByLabel("SKUs").fill(sku);
  await expectAccessible(page);
  await button(page, "Save promotion").click();
  await page.getByRole("link", { name: `Offer on ${sku}` }).click();

  const token = await shop.token(unique("ann"));
  await shop.call(token, "POST", "/cart/items", { sku, quantity: 2 });
  await expect.poll(async () => (await shop.call(token, "GET", "/cart")).total).toBe(5250);
  await button(page, "Delete").click();
  await button(dialog(page), "Delete").click();
  await expect.poll(async () => (await shop.call(token, "GET", "/cart")).total).toBe(6000);
});

test("an admin finds an order, refunds it and downloads what is due", async ({ page, shop }) => {
  // The sandbox leaves a rehearsal's refunds due.
  const sale = await shop.sale({ rehearsal: true });
  const order = await shop.rivalBuys(sale);
  await order.pay();
  await page.setViewportSize({ width: 390, height: 844 });
  await signIn(page, `/orders?saleId=${sale.id}`, { app });

  await page.getByTitle(order.id).click();
  await button(page, "Refund").click();
  await dialog(page).getByLabel("What to refund").selectOption("An amount");
  await dialog(page).getByLabel("Amount (USD)").fill("500");
  await button(dialog(page), "Refund $500.00").click();
  await expectComplaint(dialog(page).getByLabel("Amount (USD)"), "At most $5.00 is left to refund.");
  await expect(dialog(page).getByLabel("Amount (USD)")).toBeFocused();
  await dialog(page).getByLabel("Amount (USD)").fill("1.25");
  await button(dialog(page), "Refund $1.25").click();
  await expect(heading(page, "Refunds")).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("link", { name: "Payments" }).click();
  await expect(rowOf(page, order)).toContainText(/Succeeded.*pay.*\$5\.00/s);
  await page.getByRole("link", { name: "Refunds" }).click();
  await expect(rowOf(page, order)).toContainText(/Due.*\$1\.25/s);

  expect(await downloadCsv(page)).toContain(order.id);
});

test("an admin opens a draw, gives its beacon, reads its funnel and blocks a buyer", async ({ page, shop }) => {
  await page.clock.install();
  const { sku } = await shop.product();
  const bot = unique("bot");
  await signIn(page, "/blocklist", { app: "/admin/" });
  await page.getByLabel("Address ranges").fill("nonsense");
  await button(page, "Save the list").click();
  await expectComplaint(page.getByLabel("Address ranges"), /must be a range such as/);
  await page.getByLabel("Address ranges").fill("");
  await page.getByLabel("Buyers").fill(`${unique("eve")}, ${bot}`);
  await button(page, "Save the list").click();
  await button(dialog(page), "Block each of these").click();
  await expect(page.getByText("The block list is in force.")).toBeVisible();
  await expectAccessible(page);

  await page.goto(`/admin/#/new-sale?sku=${sku}`);
  await page.getByLabel("Sale price").fill("5");
  await page.getByLabel("Units", { exact: true }).fill("1");
  await page.getByRole("radio", { name: "A draw" }).check();
  await page.getByLabel("Beacon").fill("Saturday's lottery");
  await page.getByLabel("Household's claim").fill("phone_number");
  await expectAccessible(page);
  const soon = new Date(Date.now() + 15_000).toLocaleString("sv", { timeZone: "America/New_York" });
  await page.getByLabel("Entries close (").fill(soon.replace(" ", "T").replace(/:00$/, ""));
  await button(page, "Create sale").click();
  await expect(page.getByText("1, by phone_number")).toBeVisible();
  const sale = shop.endLater({ id: page.url().split("/").pop() });
  const enter = async (name) => shop.call(await shop.token(name), "POST", `/sales/${sale.id}/entry`);
  await enter(unique("ann"));
  await expect(enter(bot)).rejects.toThrow("BLOCKED");
  await shop.admin("PUT", "/blocklist", {});
  await button(page, "End").click();
  await expect(dialog(page)).toContainText("Ending the sale calls it off, and nobody wins.");
  await button(dialog(page), "Go back").click();

  await button(page, "Give the beacon").click();
  await page.getByRole("dialog").getByLabel("Value").fill("4 8 15");
  await button(page.getByRole("dialog"), "Draw").click();
  await expect(page.getByText("Drawn", { exact: true })).toBeVisible();
  for (const label of ["Ineligible", "Tickets", "Won"]) {
    await hurried(page, expect(figure(page, label)).toHaveText("1"));
  }
  await expectAccessible(page);
});
