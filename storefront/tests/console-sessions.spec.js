import { dialog, openConsole, paidOrder } from "./console.js";
import { button, expect, expireSession, heading, test, unique } from "./fixtures.js";

test("a viewer can read every page, and is offered no way to change anything", async ({ page, shop }) => {
  const shippingProfile = await shop.shippingProfile([{ countries: ["GB"], fee: 0 }, { fee: 500 }]);
  const kite = await shop.product();
  const [sale, order] = await Promise.all([shop.sale(), paidOrder(shop, [kite])]);
  const promotion = await shop.promotion({ name: unique("Codes"), type: "FREE_SHIPPING", codesOnly: true });
  // The demo signs in admins only. IdentityTest shows that a viewer's token gets this answer.
  await page.route("**/admin/me", (route) => route.fulfill({ json: { id: "vera", role: "viewer" } }));
  await openConsole(page, "/nowhere");
  const main = page.getByRole("main");
  const controls = main.locator(".button, button:enabled, :is(input, select, textarea):enabled:not(.filters *)");
  const reading = /^(Search|Filter|Export all|Download CSV|To ship|Carts' statement|Show more)$/;

  for (const [path, text] of Object.entries({
    "/": sale.items[0].title,
    [`/sales/${sale.id}`]: "Received",
    "/products": kite.title,
    [`/products/${kite.sku}`]: "Stock journal",
    "/import": "A spreadsheet",
    "/promotions": promotion.name,
    [`/promotions/${promotion.id}`]: "Single-use codes",
    "/shipping": shippingProfile,
    [`/shipping/${shippingProfile}`]: "United Kingdom",
    "/shipments": "The warehouse's file",
    "/orders": order.buyerId,
    [`/orders/${order.id}`]: "History",
    [`/buyers/${order.buyerId}`]: "Last recipient",
    "/cart-statement": "Received",
    "/settings": "Allowed hosts",
    "/blocklist": "Barred from all sales",
  })) {
    await page.goto(`/admin/#${path}`);
    await expect(main).toContainText(text);
    await expect(main).toContainText("You are signed in as a viewer.");
    const offered = (await controls.allInnerTexts()).map((label) => label.trim());
    expect(
      offered.filter((label) => !reading.test(label)),
      path,
    ).toEqual([]);
  }
});

test("what is typed into a form and a dialog survives the end of the session", async ({ page, shop }) => {
  const { sku } = await shop.product();
  await openConsole(page, `/products/${sku}`);
  await page.getByLabel("Description").fill("A long text");
  await button(page, "Adjust stock").click();
  await dialog(page).getByLabel("Units to add").fill("3");
  await dialog(page).getByLabel("Reason").fill("Found in the cellar");

  await expireSession(page, "admin");
  await expect(heading(page, "Sign in to go on")).toBeVisible();
  await button(dialog(page), "Sign in").click();
  await button(dialog(page), "Adjust").click();
  await expect(page.getByRole("row", { name: "Found in the cellar" })).toContainText("+3");
  await button(page, "Save product").click();

  await expect(page.getByText("The product is saved.")).toBeVisible();
  expect(await shop.admin("GET", `/products/${sku}`)).toMatchObject({ description: "A long text" });
});
