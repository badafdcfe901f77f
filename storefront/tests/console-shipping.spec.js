import { dialog, expectComplaint, figure, LAPTOP, openConsole, paidOrder, panel, uploadCsv } from "./console.js";
import { button, expect, expectAccessible, heading, test, unique } from "./fixtures.js";
import { losingAnswers } from "./network.js";

const rate = (page, number) => page.getByRole("group", { name: `Rate ${number}` });
const deleteLater = (shop, name) =>
  shop.later(() =>
    shop.admin("DELETE", `/shipping-profiles/${name}`).catch((error) => expect(error.message).toContain("NOT_FOUND")),
  );

test("a new shop is led to its first shipping profile", async ({ page, shop }) => {
  deleteLater(shop, "default");
  // Other tests have left profiles, which a new shop would not have.
  await page.route("**/admin/shipping-profiles", (route) => route.fulfill({ json: { items: [] } }));
  await openConsole(page, "/");
  await page.getByRole("link", { name: "Set up shipping" }).click();
  await expect(page.getByLabel(/^\s*Name/)).toHaveValue("default");
  await page.unrouteAll();

  await rate(page, 1).getByLabel("Fee (").fill("20");
  await button(page, "Add a rate for some countries").click();
  await expect(rate(page, 2)).toContainText("Everywhere else");
  await expect(rate(page, 2).getByLabel("Fee (")).toHaveValue("20");
  await rate(page, 1).getByLabel("Fee (").fill("4.90");
  await rate(page, 1).getByLabel("Free from").fill("50");
  await page.getByLabel("Add a country").fill("germany, AT, Narnia");
  await page.keyboard.press("Enter");
  await button(page, "Save rates").click();
  await expectComplaint(page.getByLabel("Add a country"), "“Narnia” is not in the list of countries.");
  await page.getByLabel("Add a country").fill("");

  await button(page, "Move up").click();
  await expect(rate(page, 2)).toContainText("This rate never applies");
  await expectAccessible(page);
  await button(page, "Move up").click();
  await button(page, "Save rates").click();

  await expect(panel(page, "default")).toContainText(/Germany and Austria.*\$4\.90.*\$50\.00.*Everywhere else.*\$20/s);
  await expectAccessible(page);
  expect((await shop.admin("GET", "/shipping-profiles/default")).rates).toEqual([
    { countries: ["DE", "AT"], fee: 490, freeOver: 5000 },
    { fee: 2000 },
  ]);
  await page.goto("/admin/#/new-sale");
  await expect(page.getByLabel("Charged as")).toHaveValue("default");
});

test("a save in a second tab does not undo the first tab's rates", async ({ page, context, shop }) => {
  const name = unique("rates");
  const path = `/shipping-profiles/${name}`;
  await shop.admin("PUT", path, { rates: [{ fee: 500 }] });
  deleteLater(shop, name);
  await openConsole(page, `/shipping/${name}`);
  const other = await context.newPage();
  await other.goto(page.url());
  await other.getByLabel("Free from").fill("80");

  await page.getByLabel("Fee (").fill("6");
  await button(page, "Save rates").click();
  await expect(panel(page, name)).toContainText("$6.00");
  await button(other, "Save rates").click();

  await expect(dialog(other).getByRole("definition")).toHaveText([
    "Everywhere: $5.00, free from $80.00",
    "Everywhere: $6.00",
  ]);
  expect((await shop.admin("GET", path)).rates).toEqual([{ fee: 600 }]);
  await button(other, "Take their version").click();
  await expect(other.getByLabel("Fee (")).toHaveValue("6.00");
  await button(other, "Delete").click();
  await button(dialog(other), "Delete").click();
  await expect(heading(other, name)).toBeHidden();
  await expect(shop.admin("GET", path)).rejects.toThrow("NOT_FOUND");
});

test("a product keeps its shipping fields through a save, and a sale of it gets its profile", async ({
  page,
  shop,
}) => {
  const shippingProfile = await shop.shippingProfile([{ fee: 500 }]);
  const fields = { shippingProfile, merchantSku: "A/17 blue", perBuyerLimit: 2 };
  const { sku } = await shop.product(fields);
  await openConsole(page, `/products/${sku}`);

  for (const price of [21, 22]) {
    await page.getByLabel("Price").fill(String(price));
    await button(page, "Save product").click();
    await expect.poll(() => shop.admin("GET", `/products/${sku}`)).toMatchObject({ ...fields, price: price * 100 });
  }

  await page.goto("/admin/#/new-sale");
  await expect(page.getByLabel("Shipping fee")).toBeVisible();
  await page.getByLabel("Find a product").fill(sku);
  await button(page, /^Add: Kite/).click();
  await page.getByLabel("Sale price").fill("5");
  await page.getByLabel(/^\s*Units/).fill("1");
  await expect(page.getByLabel("Charged as")).toHaveValue(shippingProfile);
  await button(page, "Create sale").click();
  await expect(page.getByRole("link", { name: `By country: ${shippingProfile}` })).toBeVisible();
  shop.endLater({ id: page.url().split("/").pop() });
});

test("an order is shipped although the answer is lost, and its tracking is corrected", async ({ page, shop }) => {
  const order = await paidOrder(shop, [await shop.product()]);
  await openConsole(page, `/orders/${order.id}`);

  await button(page, "Mark as shipped").click();
  await dialog(page).getByLabel("Carrier").fill("DHL");
  await dialog(page).getByLabel("Tracking number").fill("JD01");
  await dialog(page).getByLabel("Tracking link").fill("track it");
  await button(page, "Save shipment").click();
  await expectComplaint(dialog(page).getByLabel("Tracking link"), /^This must .*http/);
  await dialog(page).getByLabel("Tracking link").fill("https://track.example/JD01");
  const mend = await losingAnswers(page, "**/shipment");
  await button(page, "Save shipment").click();
  await expect(dialog(page)).toContainText("This may have been carried out all the same.");
  await mend();
  await button(page, "Save shipment").click();
  await expect(page.getByRole("link", { name: "JD01" })).toHaveAttribute("href", "https://track.example/JD01");

  await button(page, "Correct").click();
  await dialog(page).getByLabel("Tracking number").fill("JD02");
  await button(page, "Save shipment").click();
  await expect(panel(page, "Shipment")).toContainText(/DHL.*JD02/s);
});

test("the warehouse's file is tried first, and its bad rows can be skipped", async ({ page, shop }) => {
  const order = await paidOrder(shop, [await shop.product()]);
  const shipment = async () => (await shop.admin("GET", `/orders/${order.id}`)).shipment;
  await page.setViewportSize(LAPTOP);
  await openConsole(page, "/orders");
  await page.getByRole("link", { name: "Upload tracking numbers" }).click();

  await page.getByLabel("Carrier").fill("UPS");
  await uploadCsv(page, `Order number,Tracking number\n${order.id},1Z999\nno-such-order,1Z998\n`);
  await expect(page.getByRole("alert")).toContainText("Nothing has changed.");
  await expect(page.getByRole("row").nth(1)).toHaveText(/^\s*3\s*\D/);
  await page.getByLabel("Skip the rows").check();
  await expect(figure(page, "Newly shipped")).toHaveText("1");
  await expect(page.getByText("Skipped: 1 row")).toBeVisible();
  await expectAccessible(page);
  expect(await shipment()).toBeUndefined();

  await button(page, "Record these shipments").dblclick();
  await expect(page.getByText("The shipments are recorded.")).toBeVisible();
  await expect(figure(page, "Newly shipped")).toHaveText("1");
  expect(await shipment()).toMatchObject({ carrier: "UPS", trackingNumber: "1Z999" });
});
