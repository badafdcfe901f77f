import { dialog, loseNextChange, openConsole, paidOrder, panel } from "./console.js";
import { button, expect, expectAccessible, test, unique } from "./fixtures.js";

/** A field's two versions in the conflict view: the admin's own, then the other. */
const versions = (page, label) => page.getByRole("group", { name: label, exact: true }).getByRole("definition");

/** Opens a product's form, and then lets someone else save these changes. */
async function overtakenProduct(page, shop, changes) {
  const before = { title: "Jug", price: 2000, description: "Blue" };
  const path = `/products/${(await shop.product(before)).sku}`;
  await openConsole(page, path);
  await expect(page.getByLabel("Title")).toHaveValue("Jug");
  await shop.admin("PUT", path, { ...before, ...changes });
  return () => shop.admin("GET", path);
}

test("keeping my changes to a product keeps what only the other admin changed", async ({ page, shop }) => {
  const stored = await overtakenProduct(page, shop, { title: "Big jug", price: 2500 });
  await page.getByLabel(/^\s*Price/).fill("30");
  await button(page, "Save product").click();

  await expect(versions(page, "Title")).toHaveText(["Jug", "Big jug"]);
  await expect(versions(page, "Price")).toHaveText(["$30.00", "$25.00"]);
  await expect(dialog(page).getByRole("group")).toHaveText([/Only they changed it/, /You both changed it/]);
  await expectAccessible(page);
  await button(page, "Go back").click();
  await expect(page.getByRole("alert")).toContainText("yours is not saved yet");
  await expect(page.getByLabel(/^\s*Price/)).toHaveValue("30");
  expect(await stored()).toMatchObject({ price: 2500 });
  await button(page, "Save product").click();
  await button(page, "Keep my changes").click();

  await expect(page.getByRole("textbox", { name: "Title" })).toHaveValue("Big jug");
  expect(await stored()).toMatchObject({ title: "Big jug", price: 3000, description: "Blue" });
});

test("saving again after the answer to a merged save is lost does not undo the other admin", async ({ page, shop }) => {
  const stored = await overtakenProduct(page, shop, { title: "Big jug" });
  await page.getByLabel(/^\s*Price/).fill("30");
  await button(page, "Save product").click();
  await expect(dialog(page)).toBeVisible();
  await loseNextChange(page);
  await button(page, "Keep my changes").click();
  await expect(page.getByRole("alert")).toContainText("We cannot reach");

  await page.getByLabel(/^\s*Price/).fill("31");
  await button(page, "Save product").click();

  await expect(page.getByLabel("Title")).toHaveValue("Big jug");
  expect(await stored()).toMatchObject({ title: "Big jug", price: 3100 });
});

test("the block list shows what each admin added and removed, and keeps both", async ({ page, shop }) => {
  const before = await shop.admin("GET", "/blocklist");
  shop.later(() => shop.admin("PUT", "/blocklist", before));
  await shop.admin("PUT", "/blocklist", { buyers: ["eve", "mallory", "trudy"], ranges: [] });
  await openConsole(page, "/blocklist");
  await page.getByLabel("Buyers").fill("mallory\ntrudy\noscar");
  await shop.admin("PUT", "/blocklist", { buyers: ["eve", "mallory", "sybil"], ranges: ["203.0.113.0/24"] });

  await button(page, "Save the list").click();
  await expect(versions(page, "Buyers")).toHaveText(["Added: oscar Removed: eve", "Added: sybil Removed: trudy"]);
  await expect(versions(page, "Address ranges")).toHaveText(["No change", "Added: 203.0.113.0/24"]);
  await button(page, "Keep my changes").click();

  await expect(page.getByRole("textbox", { name: "Buyers" })).toHaveValue(/sybil/);
  const { buyers, ranges } = await shop.admin("GET", "/blocklist");
  expect([buyers.toSorted(), ranges]).toEqual([["mallory", "oscar", "sybil"], ["203.0.113.0/24"]]);
});

test("a promotion's offer is kept whole, although the other admin changed its type", async ({ page, shop }) => {
  const terms = { name: unique("Tea"), code: unique("TEA").toUpperCase() };
  const path = `/promotions/${(await shop.promotion({ ...terms, type: "AMOUNT_OFF", amount: 100 })).id}`;
  await openConsole(page, path);
  await page.getByLabel("Amount (").fill("2");
  await shop.admin("PUT", path, { ...terms, type: "PERCENT_OFF", percent: 10, maxUses: 50 });

  await button(page, "Save promotion").click();
  await expect(versions(page, "Offer")).toHaveText(["$2.00 off", "10% off"]);
  await button(page, "Keep my changes").click();

  await expect(page.getByText("The promotion is saved.")).toBeVisible();
  expect(await shop.admin("GET", path)).toMatchObject({ type: "AMOUNT_OFF", amount: 200, maxUses: 50 });
});

test("a sale's form keeps the other admin's defences and items", async ({ page, shop }) => {
  const sale = await shop.sale({ quantity: 3, startsInMs: 3_600_000 });
  const path = `/sales/${sale.id}`;
  await openConsole(page, `${path}/edit`);
  await page.getByLabel("Limit for each buyer").fill("2");
  const items = [{ sku: sale.items[0].sku, price: 400, quantity: 3 }];
  await shop.admin("PATCH", path, { items, proofOfWork: { maxNumber: 5000 } });

  await button(page, "Save changes").click();
  await expect(versions(page, "Proof of work")).toHaveText(["(empty)", "Up to 5000 hashes"]);
  await expect(dialog(page).getByRole("group")).toHaveCount(3);
  await button(page, "Keep my changes").click();

  await expect(panel(page, "Terms")).toContainText("Up to 5000 hashes");
  expect(await shop.admin("GET", path)).toMatchObject({ perBuyerLimit: 2, items });
});

test("an order's address and shipment show both versions", async ({ page, shop }) => {
  const order = await paidOrder(shop, [await shop.product()]);
  const path = `/orders/${order.id}`;
  await openConsole(page, path);
  await button(page, "Change").click();
  await page.getByRole("textbox", { name: "City" }).fill("York");
  await shop.admin("PUT", `${path}/shipping-address`, { ...order.shippingAddress, name: "Bo Lee" });
  await button(page, "Save address").click();
  await expect(versions(page, "Full name")).toHaveText(["Ann Lee", "Bo Lee"]);
  await button(page, "Keep my changes").click();
  await expect(page.locator("address")).toContainText(/Bo Lee.*York/s);

  await button(page, "Mark as shipped").click();
  await dialog(page).getByLabel("Carrier").fill("DHL");
  await dialog(page).getByLabel("Tracking number").fill("JD01");
  // The other admin's save comes after the dialog has looked at the order, so only the ETag can tell.
  const overtake = async (route) => {
    await shop.admin("PUT", `${path}/shipment`, { carrier: "UPS", trackingNumber: "1Z999" });
    await route.fallback();
  };
  await page.route("**/shipment", overtake, { times: 1 });
  await button(page, "Save shipment").click();
  await expect(versions(page, "Shipment")).toHaveText(["DHL JD01", "UPS 1Z999"]);
  await button(page, "Take their version").click();

  await expect(dialog(page)).toHaveCount(0);
  await expect(panel(page, "Shipment")).toContainText("1Z999");
});
