import {
  ADDRESS,
  button,
  expect,
  expectAccessible,
  expireSession,
  fillAddress,
  heading,
  hurried,
  recorded,
  signIn,
  test,
  total,
  unique,
} from "./fixtures.js";
import { broken, losingAnswers, offline, stalled } from "./network.js";

const RATES = [
  { countries: ["GB"], fee: 400, freeOver: 5000 },
  { countries: ["DE"], fee: 900 },
];
const orderAndPay = (page, amount = "") => page.getByRole("button", { name: `Order and pay ${amount}` });
const sandbox = (page) => heading(page, "Sandbox");

async function saveAddress(page, changes) {
  await fillAddress(page, changes);
  await button(page, "Save address").click();
  await expect(page.locator("address")).toBeVisible();
}

/** A buyer with one product in the cart, at the review. */
async function atReview(page, shop, fields) {
  const product = await shop.product(fields);
  const ann = await shop.buyer([product]);
  await signIn(page, "/checkout", ann);
  await saveAddress(page);
  return { product, ann };
}

test("a checkout asks for the address, shows the fee and charges what it shows; the next takes two taps", async ({
  page,
  shop,
}) => {
  const { sku, title } = await shop.product({ shippingProfile: await shop.shippingProfile(RATES) });
  const ann = await shop.buyer([{ sku }]);
  await signIn(page, "/cart", ann);
  await button(page, "Check out").click();
  await expect(page.locator(".sums")).toContainText("ShippingDepends on your address");
  await expect(orderAndPay(page)).toBeDisabled();

  await fillAddress(page, { country: "JP", name: "\u00a0\u200b" });
  await button(page, "Save address").click();
  await expect(page.getByLabel("Full name")).toHaveAccessibleDescription("Please fill this in.");
  await page.getByLabel("Full name").fill(ADDRESS.name);
  await button(page, "Save address").click();
  await expect(page.getByLabel("Country")).toHaveAccessibleDescription(`We cannot ship ${title} to Japan.`);
  await expect(page.getByRole("alert")).toBeInViewport();
  await expectAccessible(page);

  await saveAddress(page);
  await expect(page.getByText("Add $30.00 more, and shipping is free.")).toBeVisible();
  await expectAccessible(page);
  await orderAndPay(page, "$24.00").dblclick();
  await expect(page.locator(".amount")).toContainText("24.00");
  await button(page, "Pay").click();
  await page.getByRole("link", { name: "Back to your order" }).click();
  await expect(heading(page, "Your order is paid")).toBeVisible();
  expect(await ann.orders()).toMatchObject([{ status: "PAID", total: 2400, shippingAddress: ADDRESS }]);

  await ann.call("POST", "/cart/items", { sku, quantity: 3 });
  await page.goto("/#/cart");
  await button(page, "Check out").click();
  await expect(page.locator("address")).toContainText("Leeds");
  await orderAndPay(page, "$60.00").click();
  await expect(sandbox(page)).toBeVisible();
});

test("a last address that will not do opens the form, and a code waives the fee", async ({ page, shop }) => {
  const ann = await shop.buyer([await shop.product()]);
  await ann.checkOut({ ...ADDRESS, country: "JP" });
  const { sku, title } = await shop.product({ shippingProfile: await shop.shippingProfile(RATES) });
  const { code } = await shop.promotion({
    name: "Post paid",
    type: "FREE_SHIPPING",
    code: unique("post"),
    skus: [sku],
  });
  await ann.call("POST", "/cart/items", { sku, quantity: 1 });
  await ann.call("PUT", `/cart/coupons/${code}`);

  await signIn(page, "/checkout", ann);
  await expect(page.getByLabel("Country")).toHaveAccessibleDescription(`We cannot ship ${title} to Japan.`);
  await page.getByLabel("Country").selectOption("DE");
  await button(page, "Save address").click();

  await expect(page.locator(".sums div")).toHaveText([
    /\$20.00/,
    "Shipping$9.00",
    `Post paid ${code}−$9.00`,
    /\$20.00/,
  ]);
  await expect(page.getByRole("alert")).toHaveCount(0);
  await button(page, "Change").click();
  await expect(orderAndPay(page)).toBeDisabled();
});

test("a checkout made offline is not sent later without a tap", async ({ page, shop }) => {
  await page.clock.install();
  const { ann } = await atReview(page, shop);
  const goOnline = await offline(page);
  await orderAndPay(page).click();
  await expect(page.getByRole("alert")).toContainText("We cannot reach the shop.");
  const checkouts = recorded(page, /\/cart\/checkout/);

  await goOnline();
  await page.goto("/#/cart");
  await page.reload();
  await expect(page.getByText("Your checkout got no answer.")).toBeVisible();
  await page.clock.fastForward("01:01");
  await expect(page.getByText("Your last checkout did not go through")).toBeVisible();
  await button(page, "Check out").click();
  await expect(orderAndPay(page)).toBeEnabled();
  expect(checkouts).toEqual([]);

  await orderAndPay(page).click();
  await expect(sandbox(page)).toBeVisible();
  expect(await ann.orders()).toHaveLength(1);
});

test("a checkout whose answer is lost is shown as the order that it made", async ({ page, shop }) => {
  const { ann } = await atReview(page, shop);
  await losingAnswers(page, "**/cart/checkout");
  const mend = await broken(page, "**/api/v1/orders?*");
  await orderAndPay(page).click();
  await expect(page.getByText("Your checkout got no answer.")).toBeVisible();
  await page.goto("/#/cart");
  await mend();

  await expect(page.getByText("Your last checkout went through")).toBeVisible();
  await page.getByRole("link", { name: "View your order" }).click();
  await expect(button(page, "Pay $20.00")).toBeEnabled();
  expect(await ann.orders()).toHaveLength(1);
});

test("the cart is unsure of a checkout that is still on its way, and then every tab shows its order", async ({
  page,
  context,
  shop,
}) => {
  const { ann } = await atReview(page, shop);
  await stalled(page, "**/cart/checkout");
  await orderAndPay(page).click();
  await page.getByRole("link", { name: "Edit cart" }).click();
  await expect(page.getByText("Your checkout got no answer.")).toBeVisible();
  const letThrough = await stalled(page, "**/api/v1/orders?*");

  // As the server would, if it had held the request until now.
  await ann.checkOut();
  const other = await context.newPage();
  await other.goto(page.url());
  await expect(other.getByText("Your last checkout went through")).toBeVisible();
  await letThrough();

  await expect(page.getByText("Your last checkout went through")).toBeVisible();
});

test("a second tap after a lost answer gets the same order", async ({ page, shop }) => {
  const { ann } = await atReview(page, shop);
  const mend = await losingAnswers(page, "**/cart/checkout");
  await broken(page, "**/api/v1/orders?*");
  await orderAndPay(page).click();
  await expect(page.getByText("Your checkout got no answer.")).toBeVisible();
  await mend();

  await orderAndPay(page).click();

  await expect(sandbox(page)).toBeVisible();
  expect(await ann.orders()).toHaveLength(1);
});

test("a size that another device swaps at the same price is named, and not ordered", async ({ page, shop }) => {
  const { ann, product: small } = await atReview(page, shop);
  const large = await shop.product();
  const letThrough = await stalled(page, "**/cart/checkout");
  await orderAndPay(page).click();
  await expect(orderAndPay(page)).toHaveAttribute("aria-disabled", "true");

  await ann.call("DELETE", `/cart/items/${small.sku}`);
  await ann.call("POST", "/cart/items", { sku: large.sku, quantity: 1 });
  await letThrough();

  await expect(page.getByRole("alert").getByRole("listitem")).toHaveText([
    `${small.title} is no longer in the cart.`,
    `1 × ${large.title} was added.`,
  ]);
  expect(await ann.orders()).toEqual([]);
});

test("a new fee is named before the tap and a new price after it, and nothing is ordered until the buyer agrees", async ({
  page,
  shop,
}) => {
  await page.clock.install();
  const shippingProfile = await shop.shippingProfile(RATES);
  const { ann, product } = await atReview(page, shop, { shippingProfile });
  await shop.shippingProfile([{ fee: 600 }]);
  await hurried(page, expect(page.getByRole("alert")).toContainText("Shipping was $4.00 and is now $6.00."));

  const letThrough = await stalled(page, "**/cart/checkout");
  await orderAndPay(page, "$26.00").click();
  await shop.admin("PUT", `/products/${product.sku}`, { title: product.title, price: 2500, shippingProfile });
  await letThrough();

  await expect(page.getByRole("alert")).toContainText(`${product.title} was $20.00 and is now $25.00.`);
  expect(await ann.orders()).toEqual([]);
  await orderAndPay(page, "$31.00").click();
  await expect(page.locator(".amount")).toContainText("31.00");
});

test("a limit that an earlier order has nearly used up is shown at its line, and mended with a tap", async ({
  page,
  shop,
}) => {
  const { sku, title } = await shop.product({ perBuyerLimit: 3 });
  const ann = await shop.buyer([{ sku, quantity: 2 }]);
  await ann.checkOut();
  await ann.call("POST", "/cart/items", { sku, quantity: 2 });
  await signIn(page, "/checkout", ann);

  await expect(page.getByRole("listitem")).toContainText(
    `${title} is limited for each customer. You can buy 1 at most.`,
  );
  await button(page, "Change to 1").click();

  await expect(total(page)).toHaveText("$20.00");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a half-typed address outlasts a session that ends, with a sign-in in another tab", async ({
  page,
  context,
  shop,
}) => {
  await signIn(page, "/checkout", await shop.buyer([await shop.product()]));
  // Only this tab takes the shop for one with a provider. The other has the demo's form.
  const config = await shop.call(undefined, "GET", "/storefront");
  await page.route("**/api/v1/storefront", (route) => route.fulfill({ json: { ...config, oidc: {} } }));
  await page.reload();
  await fillAddress(page);

  await expireSession(page);
  const [other] = await Promise.all([
    context.waitForEvent("page"),
    page.getByRole("dialog").getByRole("link", { name: "Sign in" }).click(),
  ]);
  await button(other, "Sign in").click();

  await button(page, "Save address").click();
  await expect(page.locator("address")).toContainText(ADDRESS.line1);
});
