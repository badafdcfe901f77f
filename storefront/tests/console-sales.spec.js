import { dialog, expectComplaint, openConsole, paidOrder, panel } from "./console.js";
import { button, expect, expectAccessible, heading, inMs, recorded, test, unique } from "./fixtures.js";

test("an admin opens a queue, sees who waits, and changes its pace and its end", async ({ page, shop }) => {
  const { sku, title } = await shop.product({ stock: 1000 });
  await openConsole(page, `/new-sale?sku=${sku}`);
  await page.getByLabel("Sale price").fill("25");
  await expect(page.getByText("This is more than the usual price of $20.00.")).toBeVisible();
  await page.getByLabel("Units", { exact: true }).fill("1000");
  await page.getByLabel("Ends (").fill("2037-01-02T09:00");
  await page.getByRole("radio", { name: "A queue" }).check();
  await expect(page.getByText("1,000 units take about 100 seconds")).toBeVisible();
  await page.getByLabel("Let members buy").check();
  await page.getByLabel("Members buy from").fill("2037-01-01T08:00");
  await page.getByLabel("Claim that makes a member").fill("member");
  await page.getByLabel("Limit for each household").fill("1");
  await button(page, "Create sale").click();
  await expectComplaint(page.getByLabel("Starts ("), /Members buy before the start/);
  await page.getByLabel("Starts (").fill("2037-01-01T09:00");
  await button(page, "Create sale").click();
  await expectComplaint(page.getByLabel("Household's claim"), /A limit needs the claim/);
  await page.getByLabel("Household's claim").fill("phone_number");
  await page.getByLabel("Country of phone numbers").selectOption("GB");
  await expectAccessible(page);
  await button(page, "Create sale").click();

  await expect(page.getByText("The queue is open")).toBeVisible();
  const { id } = shop.endLater({ id: page.url().split("/").pop() });
  await shop.call(await shop.token(unique("ann")), "POST", `/sales/${id}/entry`);
  const counts = panel(page, "The queue").getByRole("row", { name: title }).getByRole("cell");
  await expect(counts).toHaveText([title, "1", "0", "1,000", "0"]);
  await button(page, "Change the pace").click();
  await dialog(page).getByLabel("Orders a second").fill("5");
  await button(dialog(page), "Save changes").click();
  await expect(page.getByText("5 orders a second")).toBeVisible();
  await button(page, "Move the start or end").click();
  await dialog(page).getByLabel("Ends (").fill("2037-01-03T09:00");
  await button(dialog(page), "Save changes").click();
  await expect(panel(page, "Terms")).toContainText("Jan 3, 2037");
  await button(page, "End").click();

  await expect(dialog(page)).toContainText("1 buyer still waits, and will get nothing.");
  expect(await shop.admin("GET", `/sales/${id}`)).toMatchObject({
    mode: "QUEUE",
    ordersPerSecond: 5,
    earlyAccess: { from: "2037-01-01T13:00:00Z", requiredClaim: "member" },
    household: { limit: 1, tickets: 1, country: "GB" },
  });
  await button(dialog(page), "End sale").click();
  await expect(panel(page, "The queue")).toContainText("Got no turn");
});

test("a time in a clock change stays as it is, and an edit sends only what was changed", async ({ page, shop }) => {
  // In New York this is the second 1:30 of that night.
  const times = { startsAt: "2037-11-01T06:30:00Z", endsAt: "2037-12-01T00:00:00Z" };
  const sale = await shop.sale(times);
  const promotion = await shop.promotion({ name: unique("Autumn"), type: "FREE_SHIPPING", ...times });
  await openConsole(page, `/promotions/${promotion.id}`);
  await button(page, "Save promotion").click();
  await expect(page.getByRole("link", { name: promotion.name })).toBeVisible();
  expect(await shop.admin("GET", `/promotions/${promotion.id}`)).toMatchObject(times);

  await page.goto(`/admin/#/sales/${sale.id}/edit`);
  const requests = recorded(page, /\/admin\/sales\//);
  await page.getByLabel("Ends (").fill("2038-03-14T02:30");
  await button(page, "Save changes").click();
  await expectComplaint(page.getByLabel("Ends ("), "This time does not exist in your time zone.");
  await page.getByLabel("Ends (").fill("2038-03-14T03:30");
  await button(page, "Save changes").click();

  await expect(panel(page, "Terms")).toContainText(/Nov 1, 2037, 1:30\sAM EST/);
  const patches = requests.filter((request) => request.method() === "PATCH");
  expect(patches.map((request) => request.postDataJSON())).toEqual([{ endsAt: "2038-03-14T07:30:00.000Z" }]);
});

test("a sale that members are buying says so, and is listed before newer ones", async ({ page, shop }) => {
  const earlyAccess = { from: inMs(-1000), requiredClaim: "member" };
  const early = await shop.sale({ campaign: unique("Club"), startsInMs: 3_600_000, earlyAccess });
  const { campaign } = early;
  await shop.sale({ campaign, startsInMs: 600_000 });
  await shop.admin("POST", `/sales/${(await shop.sale({ campaign })).id}/end`);

  await openConsole(page, `/?campaign=${campaign}`);

  await expect(page.locator("tbody .badge")).toHaveText(["Members are buying", "Starting soon", "Ended"]);
  await page.getByRole("link", { name: early.items[0].title }).click();
  await expect(button(page, "Move the start or end")).toBeVisible();
  await expect(page.getByRole("link", { name: "Edit" })).toHaveCount(0);
});

test("the demo shows a mail as text, and the pages fit a phone with text twice as large", async ({ page, shop }) => {
  const product = await shop.product({ title: unique("<img id=injected>") });
  const [order, sale] = await Promise.all([paidOrder(shop, [product]), shop.sale({ mode: "QUEUE" })]);
  await openConsole(page, "/mails");
  await expect(page.locator(".letter", { hasText: product.title }).first()).toBeVisible();
  await expect(page.locator("#injected")).toHaveCount(0);

  // Every length is in rem, so half the width is laid out as twice the text size is.
  await page.setViewportSize({ width: 195, height: 422 });
  const lists = ["/", "/mails", "/products", "/orders", "/payments", "/promotions", "/events"];
  const forms = [`/new-sale?sku=${product.sku}`, "/new-promotion", "/new-shipping-profile", "/import", "/settings"];
  for (const path of [...lists, ...forms, `/sales/${sale.id}`, `/products/${product.sku}`, `/orders/${order.id}`]) {
    await page.goto("/admin/#/nowhere");
    await expect(heading(page, "We can't find that")).toBeVisible();
    await page.goto(`/admin/#${path}`);
    await expect(page.getByRole("heading", { level: 1 })).toBeVisible();
    await expect(page.locator(".skeleton")).toHaveCount(0);
    expect.soft(await page.evaluate(() => document.documentElement.scrollWidth), path).toBeLessThanOrEqual(195);
  }
});
