import { failRefund } from "./console.js";
import {
  ADDRESS,
  button,
  expect,
  expectAccessible,
  fillAddress,
  heading,
  hurried,
  signIn,
  test,
  total,
  unique,
} from "./fixtures.js";
import { broken, stalled } from "./network.js";

const RATES = [
  { countries: ["GB"], fee: 400 },
  { countries: ["DE"], fee: 900 },
];

/** A buyer's unpaid order, open in the browser. */
async function atOrder(page, shop, lines) {
  const ann = await shop.buyer(lines);
  const order = await ann.checkOut();
  await signIn(page, `/orders/${order.id}`, ann);
  await expect(heading(page, "It's reserved for you")).toBeVisible();
  return { ann, order };
}

test("a sale says that shipping is added, and its order offers the last address and then shows the fee", async ({
  page,
  shop,
}) => {
  const ann = await shop.buyer([await shop.product()]);
  await ann.checkOut();
  const sale = await shop.sale({ shippingProfile: await shop.shippingProfile(RATES) });
  await signIn(page, `/sales/${sale.id}`, ann);
  await expect(page.getByText("Shipping is added by your address")).toBeVisible();
  await button(page, "Buy now").click();

  await expect(page.locator(".sums")).toContainText("ShippingDepends on your address");
  await expect(button(page, "Pay $5.00")).toBeDisabled();
  await button(page, "Ship to this address").click();
  await expect(button(page, "Pay $9.00")).toBeEnabled();
  await expect(page.getByRole("alert")).toHaveCount(0);
  await expectAccessible(page);

  await button(page, "Change").click();
  await page.getByLabel("Country").selectOption("JP");
  await button(page, "Save address").click();
  await expect(page.getByLabel("Country")).toHaveAccessibleDescription(
    `We cannot ship ${sale.items[0].title} to Japan.`,
  );
});

test("Pay waits for an open address form, also while that is being saved", async ({ page, shop }) => {
  const { ann } = await atOrder(page, shop, [await shop.product()]);
  await button(page, "Change").click();
  await fillAddress(page, { city: "York" });
  await expect(button(page, "Pay $20.00")).toBeDisabled();

  const letThrough = await stalled(page, "**/shipping-address");
  await button(page, "Save address").click();
  await expect(button(page, "Save address")).toHaveAttribute("aria-disabled", "true");
  await expect(button(page, "Pay $20.00")).toBeDisabled();
  await letThrough();
  await button(page, "Pay $20.00").click();
  await button(page, "Pay").click();

  await expect.poll(ann.orders).toMatchObject([{ status: "PAID", shippingAddress: { city: "York" } }]);
});

test("Pay stops and says so when another tab has changed the address and the total", async ({
  page,
  context,
  shop,
}) => {
  const { order } = await atOrder(page, shop, [
    await shop.product({ shippingProfile: await shop.shippingProfile(RATES) }),
  ]);
  const letThrough = await stalled(page, `**/api/v1/orders/${order.id}`);
  const other = await context.newPage();
  await other.goto(`/#/orders/${order.id}`);
  await button(other, "Change").click();
  await fillAddress(other, { city: "Bonn", country: "DE" });
  await button(other, "Save address").click();
  await expect(total(other)).toHaveText("$29.00");

  await button(page, "Pay $24.00").click();
  await letThrough();

  await expect(page.getByRole("alert")).toContainText(/changed elsewhere.*Bonn.*was \$24.00 and is now \$29.00/s);
  await expect(button(page, "Pay $29.00")).toBeEnabled();
  expect((await shop.admin("GET", `/payments?orderId=${order.id}`)).items).toEqual([]);
});

test("an address form stops once for an address that someone else has saved meanwhile", async ({ page, shop }) => {
  const { ann, order } = await atOrder(page, shop, [await shop.product()]);
  await button(page, "Change").click();
  await fillAddress(page, { name: "Ann Smith" });
  await shop.admin("PUT", `/orders/${order.id}/shipping-address`, { ...ADDRESS, city: "York" });

  await button(page, "Save address").click();
  await expect(page.getByRole("alert")).toContainText("changed in the meantime, to: Ann Lee, 1 High St, York");
  expect(await ann.orders()).toMatchObject([{ shippingAddress: { name: "Ann Lee", city: "York" } }]);

  await button(page, "Save address").click();
  await expect(page.locator("address")).toContainText("Ann Smith");
});

test("Pay closes the question whether to cancel", async ({ page, shop }) => {
  await atOrder(page, shop, [await shop.product()]);
  await stalled(page, "**/payments");
  await button(page, "Cancel order").click();
  await expect(button(page, "Yes, cancel it")).toBeVisible();

  await button(page, "Pay $20.00").click();

  await expect(button(page, "Yes, cancel it")).toBeHidden();
});

test("an order shows a refund that is due, and one that has failed", async ({ page, request, shop }) => {
  // The sandbox leaves a rehearsal's refunds due.
  const name = unique("ann");
  const order = await shop.rivalBuys(await shop.sale({ rehearsal: true }), name);
  const path = `/orders/${order.id}`;
  await order.pay();
  await expect.poll(() => shop.admin("GET", path)).toMatchObject({ status: "PAID" });
  await failRefund(request, await shop.admin("POST", `${path}/refunds`, { amount: 100, restock: false }));
  await shop.admin("POST", `${path}/refunds`, { amount: 200, restock: false });

  await signIn(page, path, { name });

  await expect(page.getByRole("listitem")).toContainText([
    /\$1\.00Failed\s+This money has not reached you/,
    /\$2\.00On its way\s+The money goes back the way you paid/,
  ]);
});

test("an order stays as it was bought, and shows a decline, its parcel and its refund", async ({ page, shop }) => {
  const { sku, title } = await shop.product();
  const offer = { name: "Welcome", type: "AMOUNT_OFF", amount: 400, skus: [sku], code: unique("hi") };
  const { id, code } = await shop.promotion(offer);
  const ann = await shop.buyer([{ sku, quantity: 2 }]);
  await ann.call("PUT", `/cart/coupons/${code}`);
  const order = await ann.checkOut();
  await shop.admin("PUT", `/products/${sku}`, { title: "Renamed", price: 1, active: false });
  await shop.admin("PUT", `/promotions/${id}`, { ...offer, name: "Renamed" });
  await order.pay("failed");

  await signIn(page, `/orders/${order.id}`, ann);
  await expect(page.getByRole("alert")).toContainText("Your last payment was declined");
  await expect(page.getByRole("listitem")).toContainText(title);
  await expect(page.locator(".sums")).toContainText(`Welcome ${code}−$4.00`);
  await expect(page.getByText(`Order number ${order.id}`)).toBeVisible();

  await order.pay();
  const trackingUrl = "https://parcels.example/JD01";
  await shop.admin("PUT", `/orders/${order.id}/shipment`, { carrier: "DHL", trackingNumber: "JD01", trackingUrl });
  await shop.admin("POST", `/orders/${order.id}/refunds`, { lines: [{ sku, quantity: 1 }], restock: true });
  await expect.poll(ann.orders).toMatchObject([{ refunded: 1800 }]);
  await page.reload();

  await expect(heading(page, "Your order is on its way")).toBeVisible();
  await expect(page.getByText("DHL JD01")).toBeVisible();
  await expect(page.getByRole("link", { name: "Track the parcel" })).toHaveAttribute("href", trackingUrl);
  await expect(page.getByRole("listitem").first()).toContainText(new RegExp(`\\$18.00Sent back\\s+1 × ${title}`));
  await expectAccessible(page);
  await page.getByRole("link", { name: "My orders" }).click();
  await expect(page).toHaveTitle(/^My orders/);
  await expect(page.getByRole("listitem")).toHaveText(new RegExp(`${title}.*Shipped.*\\$18.00 refunded`, "s"));
});

test("an order without recorded titles gets today's, also after a look-up has failed", async ({ page, shop }) => {
  await page.clock.install();
  const { sku, title } = await shop.product();
  const ann = await shop.buyer([{ sku }]);
  const { id } = await ann.checkOut({ ...ADDRESS, country: "Old Country" });
  const [stored] = await ann.orders();
  delete stored.lines[0].title;
  await page.route(`**/api/v1/orders/${id}`, (route) => route.fulfill({ json: stored }));
  await page.route(`**/api/v1/products/${sku}`, (route) => route.abort(), { times: 3 });
  const mend = await broken(page, `**/api/v1/orders/${id}`);

  await signIn(page, `/orders/${id}`, ann);
  await hurried(page, expect(heading(page, "That didn't load")).toBeVisible());
  await mend();

  await expect(page.getByRole("listitem")).toContainText(sku);
  await hurried(page, expect(page.getByRole("listitem")).toContainText(title));
  await expect(page.locator("address")).toContainText("Old Country");
});

test("a cancelled order can go back into the cart, as far as its products are still sold", async ({ page, shop }) => {
  const [kept, gone] = [await shop.product(), await shop.product()];
  const { ann } = await atOrder(page, shop, [{ ...kept, quantity: 2 }, gone]);
  await shop.admin("PUT", `/products/${gone.sku}`, { title: gone.title, price: 2000, active: false });
  await button(page, "Cancel order").click();
  await button(page, "Yes, cancel it").click();

  await button(page, "Put these back in my cart").click();
  await expect(page.getByRole("alert")).toContainText(`${gone.title} cannot be bought now`);
  await page.goBack();
  await button(page, "Put these back in my cart").click();

  await expect(heading(page, "Cart")).toBeVisible();
  expect((await ann.call("GET", "/cart")).lines).toMatchObject([{ sku: kept.sku, quantity: 2 }]);
});
