import { dialog, expectComplaint, figure, loseNextChange, openConsole } from "./console.js";
import { button, expect, heading, test, unique } from "./fixtures.js";
import { stalled } from "./network.js";

async function saveUnanswered(page, label) {
  await loseNextChange(page);
  await button(page, label).click();
  await expect(page.getByRole("alert")).toContainText("We cannot reach");
}

test("a form is locked while it saves, and a refusal then takes the focus to its field", async ({ page, shop }) => {
  const { sku } = await shop.product();
  await openConsole(page, "/new-product");
  await page.getByLabel(/^\s*SKU/).fill(sku);
  await page.getByLabel("Title").fill("Jug");
  await page.getByLabel("Price").fill("30");
  const letThrough = await stalled(page, `**/admin/products/${sku}`);

  await button(page, "Save product").click();
  await expect(page.getByLabel("Title")).toBeDisabled();
  await button(page, "Save product").press("Enter");
  await letThrough();

  await expectComplaint(page.getByLabel(/^\s*SKU/), "Another product has this SKU.");
  await expect(page.getByLabel(/^\s*SKU/)).toBeFocused();
  await expect(page.getByRole("alert")).toHaveCount(1);
});

test("a product is created and then changed, although the first answer to each save is lost", async ({
  page,
  shop,
}) => {
  const sku = unique("new");
  await openConsole(page, "/new-product");
  await page.getByLabel(/^\s*SKU/).fill(sku);
  await page.getByLabel("Title").fill("Jug");
  await page.getByLabel("Price").fill("30");
  await saveUnanswered(page, "Save product");
  await button(page, "Save product").click();
  await expect(heading(page, "Jug")).toBeVisible();

  await page.getByLabel("Title").fill("Big jug");
  await saveUnanswered(page, "Save product");
  await page.getByLabel("Title").fill("Huge jug");
  await button(page, "Save product").click();

  await expect(heading(page, "Huge jug")).toBeVisible();
  expect(await shop.admin("GET", `/products/${sku}`)).toMatchObject({ title: "Huge jug", price: 3000 });
});

test("a promotion's own lost save is not taken for someone else's", async ({ page, shop }) => {
  const offer = { name: unique("Tea"), type: "AMOUNT_OFF", amount: 100, code: unique("tea") };
  const { id } = await shop.promotion({ ...offer, endsAt: "2099-01-01T00:00:00Z" });
  await openConsole(page, `/promotions/${id}`);
  await page.getByLabel(/^\s*Coupon code/).fill(unique("coffee"));
  await saveUnanswered(page, "Save promotion");

  await button(page, "Save promotion").click();

  await expect(page.getByText("The promotion is saved.")).toBeVisible();
});

test("closing a dialog after a lost answer shows the stock, and the next dialog is a new wish", async ({
  page,
  shop,
}) => {
  const { sku } = await shop.product();
  async function addThree() {
    await button(page, "Adjust stock").click();
    await dialog(page).getByLabel("Units to add").fill("3");
    await dialog(page).getByLabel("Reason").fill("A delivery");
    await button(dialog(page), "Adjust").click();
  }
  await openConsole(page, `/products/${sku}`);
  await loseNextChange(page);

  await addThree();
  await button(dialog(page), "Close").click();
  await expect(figure(page, "Available")).toHaveText("13");
  await addThree();

  await expect(figure(page, "Available")).toHaveText("16");
});
