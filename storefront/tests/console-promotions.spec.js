import { dialog, downloadCsv, expectComplaint, LAPTOP, openConsole } from "./console.js";
import { button, expect, expectAccessible, test, unique } from "./fixtures.js";

test.use({ viewport: LAPTOP });

test("free shipping gets single-use codes, and a mistyped SKU is pointed out", async ({ page, shop }) => {
  const { sku } = await shop.product();
  await openConsole(page, "/new-promotion");
  await page.getByLabel(/^\s*Name/).fill(unique("Newsletter"));
  await page.getByLabel("Type").selectOption("Free shipping");
  await page.getByLabel("SKUs").fill(`${sku} ${sku}-typo`);
  await page.getByLabel("It applies").selectOption("With single-use codes only");
  await page.getByLabel("Starts").fill("2020-01-02T00:00");
  await page.getByLabel("Ends").fill("2020-01-01T00:00");
  await button(page, "Save promotion").click();
  await expectComplaint(page.getByLabel("Ends"), /must be after “Starts”/);
  await page.getByLabel("Ends").fill("");
  await button(page, "Save promotion").click();

  await expect(page.getByText("No codes yet")).toBeVisible();
  const path = `/promotions/${page.url().split("/").pop()}`;
  shop.later(() => shop.admin("DELETE", path));
  await expect(page.getByText(`No product has the SKU “${sku}-typo”.`)).toBeVisible();
  await button(page, "Generate codes").click();
  await dialog(page).getByLabel("How many").fill("100001");
  await button(page, "Generate").click();
  await expectComplaint(dialog(page).getByLabel("How many"), /at most 100,?000/);
  await dialog(page).getByLabel("How many").fill("1500");
  await button(page, "Generate").dblclick();

  await expect(page.getByText("It has 1,500 codes.")).toBeVisible();
  await expect(page.getByText("In force")).toBeVisible();
  await expectAccessible(page);
  expect((await downloadCsv(page)).trim().split("\n")).toHaveLength(1 + 1500);
  await page.getByLabel("SKUs").fill(sku);
  await button(page, "Save promotion").click();
  await expect(page.getByRole("row", { name: sku })).toContainText("1,500 single-use codes");
  expect(await shop.admin("GET", path)).toMatchObject({ type: "FREE_SHIPPING", codesOnly: true, skus: [sku] });
});

test("a coupon that is used up is listed as such, and its code cannot be taken", async ({ page, shop }) => {
  const kite = await shop.product();
  const [name, code] = [unique("Once"), unique("ONCE").toUpperCase()];
  await shop.promotion({ name, code, type: "AMOUNT_OFF", amount: 100, maxUses: 1, skus: [kite.sku] });
  const buyer = await shop.buyer([kite]);
  await expect(() => buyer.call("PUT", `/cart/coupons/${code}`)).toPass();
  await buyer.checkOut();

  await openConsole(page, "/promotions");
  await expect(page.getByRole("row", { name })).toContainText("Used up");
  await expectAccessible(page);

  await page.getByRole("link", { name: "New promotion" }).click();
  await page.getByLabel(/^\s*Name/).fill("Twice");
  await page.getByLabel(/^\s*Percent/).fill("10");
  await page.getByLabel("It applies").selectOption("With a coupon code");
  await page.getByLabel(/^\s*Coupon code/).fill(code);
  await button(page, "Save promotion").click();
  await expectComplaint(page.getByLabel(/^\s*Coupon code/), "Another promotion has this code.");
});

test("a promotion's products and categories are picked from the catalogue", async ({ page, shop }) => {
  const category = unique("Cups, mugs");
  const { sku, title } = await shop.product({ categories: [category] });
  const { id } = await shop.promotion({ name: unique("Tea"), type: "FREE_SHIPPING", skus: ["typed"] });
  await openConsole(page, `/promotions/${id}`);

  await page.getByLabel("Find a product").fill(title);
  await button(page, new RegExp(title)).click();
  await page.getByLabel("Add a category").selectOption(category);
  await button(page, "Save promotion").click();

  await expect(page.getByText("The promotion is saved.")).toBeVisible();
  expect(await shop.admin("GET", `/promotions/${id}`)).toMatchObject({ skus: ["typed", sku], categories: [category] });
});
