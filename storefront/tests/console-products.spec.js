import { readFile } from "node:fs/promises";
import { dialog, expectComplaint, openConsole, panel } from "./console.js";
import { button, expect, expectAccessible, heading, test, unique } from "./fixtures.js";
import { broken, losingAnswers } from "./network.js";

const row = (page, name) => page.getByRole("group", { name, exact: true });
const read = (shop, sku) => shop.admin("GET", `/products/${sku}`);
const sizesOf = async (shop, group) => (await shop.admin("GET", `/products?group=${group}&sort=oldest`)).items;

/** A product in the sizes 41, 42 and so on, one for each count of units. */
async function shoe(shop, stocks, fields = {}) {
  const [group, title] = [unique("shoe"), unique("Runner")];
  const skus = stocks.map((_, i) => `${group}-${41 + i}`);
  for (const [i, sku] of skus.entries()) {
    await shop.product({ sku, title, group, options: { Size: String(41 + i) }, stock: stocks[i], ...fields });
  }
  return { group, title, skus };
}

test("one form makes a product's sizes, replaces no other product, and finishes after a lost answer", async ({
  page,
  shop,
}) => {
  const group = unique("boot");
  const other = await shop.product({ sku: `${group}-42-red` });
  await openConsole(page, "/new-product");
  await page.getByLabel("Title").fill("Boot");
  await page.getByLabel("Price").pressSequentially("59.90");
  await page.getByLabel(/^\s*SKU/).fill(group);
  await page.getByLabel("Units in stock").fill("5");
  await page.getByLabel("Choices", { exact: true }).fill("41, 42，43");
  await row(page, "43").getByLabel("Price").fill("1");
  await page.getByLabel("Its choices").fill("Red");
  await row(page, "41 / Red").getByRole("checkbox").uncheck();
  await row(page, "43 / Red").getByLabel("Units").fill("7");
  await expectAccessible(page);

  await button(page, "Save product").click();
  await expectComplaint(row(page, "42 / Red").getByLabel("SKU"), "Another product has this SKU.");
  expect(await sizesOf(shop, group)).toEqual([]);
  await row(page, "42 / Red").getByLabel("SKU").fill(`${group}-42`);
  const mend = await losingAnswers(page, "**/*-43-red/adjustments");
  await button(page, "Save product").dblclick();
  await expect(page.getByText("Sizes saved: 1 of 2. Save again")).toBeVisible();
  await expect(row(page, "43 / Red").getByLabel("Units")).not.toBeEditable();
  await mend();
  await page.getByLabel("Title").fill("Winter boot");
  await button(page, "Save product").click();

  await expect(heading(page, "Winter boot (42, Red)")).toBeVisible();
  const shared = { title: "Winter boot", price: 5990 };
  expect(await sizesOf(shop, group)).toMatchObject([
    { ...shared, sku: `${group}-42`, options: { Size: "42", Colour: "Red" }, stock: { total: 5 } },
    { ...shared, sku: `${group}-43-red`, options: { Size: "43", Colour: "Red" }, stock: { total: 7 } },
  ]);
  expect(await read(shop, other.sku)).toMatchObject({ title: other.title, stock: { total: 10 } });
});

test("a change goes to all sizes and undoes nobody's save, and a size is added", async ({ page, shop }) => {
  const { group, title, skus } = await shoe(shop, [1, 2, 3], { categories: ["Shoes", "Sport"] });
  await openConsole(page, `/products/${skus[0]}`);
  await expect(panel(page, "Sizes").getByRole("listitem")).toHaveText([/41\s+1 av/, /42\s+2 av/, /43\s+3 av/]);
  const theirs = { title, group, price: 2000, categories: ["Shoes", "Sport"] };
  await shop.admin("PUT", `/products/${skus[1]}`, {
    ...theirs,
    options: { Size: "42" },
    price: 2500,
    perBuyerLimit: 2,
  });
  await shop.admin("PUT", `/products/${skus[2]}`, { ...theirs, options: { Size: "43" }, description: "Theirs" });

  await page.getByRole("textbox", { name: "Description" }).fill("Mine");
  await page.getByLabel("Another category").last().fill("Gifts");
  await expect(page.getByRole("checkbox", { name: "Description" })).toBeChecked();
  await expectAccessible(page);
  const mend = await broken(page, `**/admin/products/${skus[1]}`);
  await button(page, "Save product").click();
  await expect(page.getByRole("alert")).toContainText("This size is saved, but not all others are.");
  await mend();
  await button(page, "Save product").click();
  await expect(row(dialog(page), "43: Description")).toContainText(/Mine.*Theirs/s);
  await button(dialog(page), "Take their version").click();
  await expect(page.getByText("The sizes are saved.")).toBeVisible();

  await button(page, "Add a size").click();
  await dialog(page).getByLabel("Size").fill("42");
  await button(dialog(page), "Add").click();
  await expectComplaint(dialog(page).getByLabel(/^\s*Size/), /has these options already/);
  await dialog(page)
    .getByLabel(/^\s*Size/)
    .fill("44");
  await dialog(page).getByLabel("Units in stock").fill("4");
  await button(dialog(page), "Add").click();
  await expect(panel(page, "Sizes").getByRole("listitem")).toHaveCount(4);

  const mine = { description: "Mine", categories: ["Shoes", "Sport", "Gifts"] };
  expect(await sizesOf(shop, group)).toMatchObject([
    { ...mine, options: { Size: "41" } },
    { ...mine, options: { Size: "42" }, price: 2500, perBuyerLimit: 2 },
    { description: "Theirs" },
    { ...mine, sku: `${group}-44`, options: { Size: "44" }, stock: { total: 4 } },
  ]);
});

test("a sale takes all sizes in one step, and its form notices someone else's save", async ({ page, shop }) => {
  const { title, skus } = await shoe(shop, [9, 2, 9]);
  await openConsole(page, "/new-sale");
  await button(page, "Create sale").click();
  await expectComplaint(page.getByLabel("Find a product"), "Add at least one product.");
  await page.getByLabel("Find a product").fill(skus[1]);
  await button(page, `Add all sizes: ${title}`).click();
  await row(page, "41").getByLabel("Sale price").fill("1");
  await page.getByLabel("Price of all sizes").fill("9.50");
  await page.getByLabel("Units of each size").fill("5");
  await row(page, "43").getByLabel("Units").fill("6");
  await expect(row(page, "42")).toContainText("2 available");
  await page.getByLabel("Starts").fill("2098-01-01T09:00");
  await page.getByLabel("Ends (").fill("2098-01-02T09:00");
  await expectAccessible(page);
  await button(page, "Create sale").click();
  await page.getByRole("link", { name: "Edit" }).click();
  const { id } = shop.endLater({ id: page.url().split("/").at(-2) });

  await expect(row(page, "42")).toContainText("2 available");
  await button(row(page, "41"), "Remove").click();
  await shop.admin("PATCH", `/sales/${id}`, { perBuyerLimit: 3 });
  await button(page, "Save changes").click();
  await button(dialog(page), "Keep my changes").click();

  await expect(page.getByRole("link", { name: "Edit" })).toBeVisible();
  expect(await shop.admin("GET", `/sales/${id}`)).toMatchObject({
    perBuyerLimit: 3,
    items: [
      { sku: skus[1], price: 950, quantity: 2 },
      { sku: skus[2], price: 950, quantity: 6 },
    ],
  });
});

test("hiding a product that a sale is selling offers to pause the sale", async ({ page, shop }) => {
  const sale = await shop.sale();
  await openConsole(page, `/products/${sale.items[0].sku}`);
  await page.getByLabel("Show it in the shop").uncheck();
  await button(page, "Save product").click();

  await expect(page.getByRole("alert")).toContainText("goes on selling it");
  await expect(page.getByRole("alert")).toBeInViewport();
  await button(page, "Pause the sale").click();
  await expect(page.getByText("is paused. If you resume it")).toBeVisible();
  expect(await shop.admin("GET", `/sales/${sale.id}`)).toMatchObject({ state: "PAUSED" });
});

test("the list is searched on the server, keeps its place on Back, and exports", async ({ page, shop }) => {
  const category = unique("Shoes");
  const { title, skus } = await shoe(shop, [1, 1, 1, 1, 1, 1], { categories: [category] });
  const hidden = await shop.product({ categories: [category], active: false, merchantSku: unique("Nr 7/") });
  const links = page.getByRole("row").getByRole("link");
  await openConsole(page, "/products");

  await page.getByLabel("Category").selectOption(category);
  await page.getByLabel("Status").selectOption("Shown");
  await page.getByLabel("Sort by").selectOption("Oldest first");
  await button(page, "Search").click();
  await expect(links).toHaveText(skus.map((_, i) => `${title} (${41 + i})`));
  await links.last().click();
  await expect(heading(page, "Stock journal")).toBeVisible();
  await page.goBack();
  await expect(links.last()).toBeInViewport();
  await expect(page.getByLabel("Category")).toHaveValue(category);

  await page.getByLabel("Status").selectOption("All");
  await page.getByLabel("Find a product").fill(hidden.merchantSku);
  await button(page, "Search").click();
  await expect(links).toHaveText([hidden.title]);
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Export all").click()]);
  expect(await readFile(await download.path(), "utf8")).toContain(skus[5]);
});
