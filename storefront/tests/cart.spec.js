import {
  button,
  expect,
  expectAccessible,
  expireSession,
  heading,
  inMs,
  signIn,
  test,
  total,
  unique,
} from "./fixtures.js";
import { broken, losingAnswers, slow, stalled } from "./network.js";

const lineOf = (page, { title }) => page.getByRole("listitem").filter({ has: page.getByRole("link", { name: title }) });
const quantities = async (buyer) => (await buyer.call("GET", "/cart")).lines.map((line) => line.quantity);

async function enterCode(page, code) {
  await page.getByLabel("Coupon code").fill(code);
  await button(page, "Apply").click();
}

test("a guest's cart shows in two tabs, with its promotions, and is merged on signing in", async ({
  page,
  context,
  shop,
}) => {
  const { sku, title } = await shop.product({ stock: 4 });
  const code = unique("save");
  await shop.promotion({ name: "Five off", type: "AMOUNT_OFF", amount: 500, minSubtotal: 3000, skus: [sku] });
  await shop.promotion({ name: "One more off", type: "AMOUNT_OFF", amount: 100, skus: [sku], code });
  const { name } = await shop.buyer([{ sku, quantity: 3 }]);
  const other = await context.newPage();
  await other.goto("/#/cart");
  await expect(heading(other, "Your cart is empty")).toBeVisible();

  await page.goto(`/#/products/${sku}`);
  await button(page, "Add to cart").click();
  await expectAccessible(page);
  await expect(other.getByText("Spend $10.00 more on its products to get “Five off”.")).toBeVisible();
  await page.getByRole("link", { name: "Cart 1" }).click();
  await button(other, "One more").click();
  await expect(total(page)).toHaveText("$35.00");

  await enterCode(page, "no such code");
  await expect(page.getByLabel("Coupon code")).toHaveAccessibleDescription(/That code cannot be used/);
  await enterCode(page, code);
  await expect(total(other)).toHaveText("$34.00");
  await expectAccessible(page);

  await signIn(page, "/cart", { name });
  await expect(other.getByLabel("Quantity")).toHaveValue("5");
  await button(page, "Check out").click();
  await expect(page.getByText(`We have only 4 of ${title} left.`)).toBeInViewport();
  await expect(button(page, "Change to 4")).toBeFocused();
  await button(page, "Change to 4").click();
  await expect(other.getByLabel("Quantity")).toHaveValue("4");
});

test("on a slow network every tap counts, and the checkout waits for a typed quantity", async ({ page, shop }) => {
  const ann = await shop.buyer([{ ...(await shop.product()), quantity: 3 }]);
  await signIn(page, "/cart", ann);
  await expect(total(page)).toHaveText("$60.00");
  await slow(page);

  await button(page, "One more").click({ clickCount: 5 });
  await expect(total(page)).toHaveText("$160.00");
  await page.getByLabel("Quantity").fill("9");
  await button(page, "Check out").click();

  await expect(heading(page, "Checkout")).toBeVisible();
  await expect(page.getByText("9 × $20.00")).toBeVisible();
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a double tap on Remove takes one product out, and Undo puts it back", async ({ page, shop }) => {
  const [first, second] = [await shop.product(), await shop.product()];
  const ann = await shop.buyer([
    { ...first, quantity: 2 },
    { ...second, quantity: 2 },
  ]);
  await signIn(page, "/cart", ann);

  await button(page, /^Remove/)
    .first()
    .dblclick({ delay: 100 });
  await expect(total(page)).toHaveText("$40.00");
  expect(await quantities(ann)).toEqual([2]);
  await expectAccessible(page);
  await button(page, /^Undo/).dblclick();

  await expect(total(page)).toHaveText("$80.00");
  expect(await quantities(ann)).toEqual([2, 2]);
});

test("an addition whose answer is lost counts once, also after a reload", async ({ page, shop }) => {
  const { sku, title } = await shop.product();
  const ann = await shop.buyer();
  await signIn(page, `/products/${sku}`, ann);
  const mend = await losingAnswers(page, "**/cart/items");
  await button(page, "Add to cart").click();
  await expect(page.getByRole("alert")).toContainText("We cannot reach the shop.");
  await mend();

  await page.reload();
  await button(page, "Add to cart").click();
  await expect(page.getByText(`${title} is in your cart.`)).toBeVisible();
  expect(await quantities(ann)).toEqual([1]);

  await button(page, "Add to cart").dblclick({ delay: 100 });
  await expect(page.getByRole("link", { name: "Cart 2" })).toBeVisible();
  await expect(button(page, "Add to cart")).toBeEnabled();
  expect(await quantities(ann)).toEqual([2]);
});

test("a merge that fails keeps the guest's cart, and one that does not fit is capped and explained", async ({
  page,
  shop,
}) => {
  const [much, little] = [await shop.product({ stock: 2000 }), await shop.product()];
  const ann = await shop.buyer([{ ...much, quantity: 600 }]);
  for (const [{ sku, title }, quantity] of [
    [much, "500"],
    [little, "1"],
  ]) {
    await page.goto(`/#/products/${sku}`);
    await expect(heading(page, title)).toBeVisible();
    await page.getByRole("spinbutton").fill(quantity);
    await button(page, "Add to cart").click();
    await expect(page.getByText(`${title} is in your cart.`)).toBeVisible();
  }
  await page.route("**/cart/merge", (route) => route.fulfill({ status: 400, json: { code: "INVALID_REQUEST" } }), {
    times: 1,
  });

  await signIn(page, "/cart", ann);
  await expect(page.getByRole("alert")).toContainText("What you added before signing in is kept");
  await button(page, "Try again").click();

  await expect(page.getByRole("alert")).toContainText(
    `You wanted 1,100 of ${much.title}, but the cart can take only 999.`,
  );
  await expect(lineOf(page, much).getByLabel("Quantity")).toHaveValue("999");
  await expect(lineOf(page, little)).toBeVisible();
});

test("a new price and an ended promotion are named, on the open cart and after a time away", async ({ page, shop }) => {
  const { sku, title } = await shop.product();
  const offer = { name: "Five off", type: "AMOUNT_OFF", amount: 500, skus: [sku] };
  const { id } = await shop.promotion(offer);
  const ann = await shop.buyer([{ sku }]);
  await signIn(page, "/cart", ann);
  await expect(total(page)).toHaveText("$15.00");

  await shop.admin("PUT", `/products/${sku}`, { title, price: 2500 });
  await expect(page.getByRole("alert")).toContainText(`${title} was $20.00 and is now $25.00.`);
  await expectAccessible(page);

  await page.goto("about:blank");
  await shop.admin("PUT", `/promotions/${id}`, { ...offer, endsAt: inMs(1000) });
  await expect.poll(async () => (await ann.call("GET", "/cart")).total).toBe(2500);
  await page.goto("/#/cart");
  await expect(page.getByRole("alert")).toContainText("“Five off” no longer applies.");
  await button(page, "OK").click();
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a code that another buyer has used says so, and free shipping reads as that", async ({ page, shop }) => {
  const { sku } = await shop.product();
  const skus = [sku];
  await shop.promotion({ name: "One off", type: "AMOUNT_OFF", amount: 100, skus });
  await shop.promotion({ name: "On the house", type: "FREE_SHIPPING", skus });
  const { id } = await shop.promotion({ name: "Gift", type: "AMOUNT_OFF", amount: 500, skus, codesOnly: true });
  await shop.admin("POST", `/promotions/${id}/codes`, { count: 2 });
  const [{ code }] = (await shop.admin("GET", `/promotions/${id}/codes`)).items;
  await signIn(page, "/cart", await shop.buyer([{ sku }]));

  const fullWidth = code.replace(/[!-~]/g, (letter) => String.fromCharCode(letter.charCodeAt(0) + 0xfee0));
  await enterCode(page, `${fullWidth}\u200b`);
  await expect(page.locator(".sums")).toContainText(`Gift ${code}−$5.00`);
  await expect(page.locator(".sums")).toContainText("On the houseFree shipping");
  const rival = await shop.buyer([{ sku }]);
  await rival.call("PUT", `/cart/coupons/${code}`);
  await rival.checkOut();
  await page.reload();

  await expect(page.getByText(`The code ${code} for “Gift” has been used up.`)).toBeVisible();
  await expect(total(page)).toHaveText("$19.00");
});

test("too many units are refused at their line, in view, with what is left", async ({ page, shop }) => {
  const products = await Promise.all(Array.from({ length: 7 }, () => shop.product({ stock: 4 })));
  await signIn(page, "/cart", await shop.buyer(products));
  const last = page.locator(".line").last();
  const title = await last.getByRole("link").textContent();
  await slow(page);

  await last.getByLabel("Quantity").fill("60");
  await button(page, "Check out").click();

  await expect(last.getByRole("alert")).toHaveText(`We have only 4 of ${title} left.`);
  await expect(last.getByRole("alert")).toBeInViewport({ ratio: 1 });
  await expect(last.getByLabel("Quantity")).toHaveValue("1");
  await expect(button(page, "Check out")).toBeEnabled();
});

test("a quantity that is refused between the press and the click keeps the shopper on the cart once", async ({
  page,
  shop,
}) => {
  await signIn(page, "/cart", await shop.buyer([await shop.product()]));
  await page.getByLabel("Quantity").fill("60");
  await button(page, "Check out").focus();
  await expect(page.getByRole("alert")).toContainText("We have only 10");

  await button(page, "Check out").click();
  await expect(page.getByText("One of your changes was not made.")).toBeVisible();
  await expect(page).toHaveURL(/#\/cart$/);

  await button(page, "Check out").click();
  await expect(heading(page, "Checkout")).toBeVisible();
});

test("a change that arrives after the tap on Check out is named at the review", async ({ page, shop }) => {
  const [kite, gone] = [await shop.product(), await shop.product()];
  const ann = await shop.buyer([kite, gone]);
  await signIn(page, "/cart", ann);
  const letThrough = await stalled(page, "**/cart/items/*");
  await button(lineOf(page, kite), "One more").click();
  await button(page, "Check out").click();

  await ann.call("DELETE", `/cart/items/${gone.sku}`);
  await letThrough();

  await expect(heading(page, "Checkout")).toBeVisible();
  await expect(page.getByRole("alert")).toContainText(`${gone.title} is no longer in the cart.`);
});

test("an edit that cannot be sent is taken back at its line", async ({ page, shop }) => {
  const product = await shop.product({ perBuyerLimit: 2 });
  await signIn(page, "/cart", await shop.buyer([product]));
  await expect(lineOf(page, product)).toContainText("Limit of 2 per customer");
  await broken(page, "**/cart/items/*");

  await button(page, "One more").click();

  await expect(lineOf(page, product).getByRole("alert")).toContainText("We cannot reach the shop.");
  await expect(page.getByLabel("Quantity")).toHaveValue("1");
});

test("a cart whose session has ended asks to sign in, and keeps what was typed", async ({ page, shop }) => {
  await signIn(page, "/cart", await shop.buyer([await shop.product()]));
  await page.getByLabel("Coupon code").fill("HALF");

  await expireSession(page);
  await expect(heading(page, "Sign in to go on")).toBeVisible();
  await expectAccessible(page);
  await button(page.getByRole("dialog"), "Sign in").click();
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await expect(page.getByLabel("Coupon code")).toHaveValue("HALF");

  await expireSession(page);
  await page.reload();
  await expect(heading(page, "Sign in to see your cart")).toBeVisible();
});
