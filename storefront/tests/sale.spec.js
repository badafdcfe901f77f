import {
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
  unique,
} from "./fixtures.js";
import { broken, losingAnswers, offline } from "./network.js";

const AN_HOUR_MS = 3_600_000;
const ATTEMPTS = /\/entry$|\/purchases\//;

test("a buyer whose clock is an hour fast waits for the start, buys a size and pays", async ({ page, shop }) => {
  await page.clock.setSystemTime(Date.now() + AN_HOUR_MS);
  const attempts = recorded(page, ATTEMPTS);
  await signIn(page, "/orders");
  const sale = await shop.sale({
    titles: ["Boots, EU 40", "Boots, EU 41"],
    startsInMs: 8000,
    shippingFee: 300,
    requiresAddress: true,
  });

  await page.goto(`/#/sales/${sale.id}`);
  await expect(button(page, "Not started yet")).toBeDisabled();
  await expect(page.getByRole("timer")).toHaveText(/Starts in\s+00:00:0\d/);
  await page.getByLabel("EU 41").check();
  await expect(button(page, "Buy now")).toBeEnabled();
  expect(Date.now()).toBeGreaterThanOrEqual(Date.parse(sale.startsAt));
  expect(attempts).toEqual([]);
  await button(page, "Buy now").dblclick();

  await expect(page.getByRole("timer")).toHaveText(/Time left to pay\s+00:1[45]:/);
  await expect(page.getByText("Save a shipping address")).toBeVisible();
  await expect(button(page, "Pay $8.00")).toBeDisabled();
  await expectAccessible(page);
  await fillAddress(page);
  await button(page, "Save address").click();
  await button(page, "Pay $8.00").click();
  await button(page, "Decline").click();
  await expect(page.getByText("The payment was declined")).toBeVisible();
  await expectAccessible(page);
  await button(page, "Pay").click();
  await expect(page.getByText("Your payment has gone through")).toBeVisible();
  await page.getByRole("link", { name: "Back to your order" }).click();

  await expect(heading(page, "Your order is paid")).toBeVisible();
  await page.getByRole("link", { name: "My orders" }).click();
  await expect(page.getByRole("listitem")).toHaveText(/Boots, EU 41.*Paid.*\$8\.00/s);
  await expectAccessible(page);
  const sku = sale.items.find((item) => item.title.endsWith("41")).sku;
  expect(await shop.ordersOf(sale)).toMatchObject([
    { status: "PAID", lines: [{ sku }], shippingAddress: { city: "Leeds" } },
  ]);
});

test("a loser is told so, clicks without the network, and gets a unit that comes back", async ({
  page,
  context,
  shop,
}) => {
  await page.clock.install();
  const sale = await shop.sale();
  const asItWas = await shop.call(undefined, "GET", `/sales/${sale.id}`);
  // As a cache would, for longer.
  await page.route(`**/api/v1/sales/${sale.id}`, (route) => route.fulfill({ json: asItWas }));
  await signIn(page, `/sales/${sale.id}`);
  const rival = await shop.rivalBuys(sale);
  const attempts = recorded(page, ATTEMPTS);

  await button(page, "Buy now").click();
  await expect(page.getByRole("alert")).toContainText("Sold out for now");
  const cookie = (await context.cookies()).find(({ name }) => name.startsWith("refused."));
  expect(cookie.expires * 1000 - Date.now()).toBeLessThanOrEqual(5000);
  // From here on, nothing may depend on the cookie's running out.
  await context.addCookies([{ ...cookie, expires: cookie.expires + 3600 }]);
  const sent = attempts.length;
  await button(page, "Buy now").click({ clickCount: 3 });
  await expect(page.getByRole("alert")).toContainText("Sold out for now");
  expect(attempts).toHaveLength(sent);

  await page.unrouteAll();
  await hurried(page, expect(button(page, "Sold out")).toBeDisabled());
  await rival.cancel();
  await hurried(page, expect(button(page, "Buy now")).toBeEnabled());
  await button(page, "Buy now").click();
  await expect(heading(page, "It's reserved for you")).toBeVisible();
});

test("what a sale's page says is true of the chosen size, and of this buyer on any device", async ({ page, shop }) => {
  const sale = await shop.sale({ titles: ["Cap, S", "Cap, M"] });
  const asItWas = await shop.call(undefined, "GET", `/sales/${sale.id}`);
  await page.route(`**/api/v1/sales/${sale.id}`, (route) => route.fulfill({ json: asItWas }));
  await page.setViewportSize({ width: 390, height: 720 });
  const name = await signIn(page, `/sales/${sale.id}?sku=${sale.items[0].sku}`);
  await shop.rivalBuys(sale);
  const sizes = await page.locator(".sizes").boundingBox();
  const buy = await button(page, "Buy now").boundingBox();
  expect(buy.y).toBeGreaterThanOrEqual(sizes.y + sizes.height);
  expect(buy.y + buy.height).toBeLessThanOrEqual((await page.getByRole("navigation").boundingBox()).y);

  await button(page, "Buy now").click();
  await expect(page.getByRole("alert")).toContainText("Sold out for now");
  await page.getByRole("radio").last().check();
  await expect(page.getByRole("alert")).toHaveCount(0);

  const other = await shop.sale();
  await shop.rivalBuys(other, name);
  await page.goto(`/#/sales/${other.id}`);
  await expect(page.getByText("You got one!")).toBeVisible();
  await expect(button(page, "Why didn't I get one?")).toHaveCount(0);
});

test("a reload while the order is queued loses nothing", async ({ page, shop }) => {
  const sale = await shop.sale();
  const resume = await shop.pauseWriter();
  await signIn(page, `/sales/${sale.id}`);

  await button(page, "Buy now").click();
  await expect(heading(page, "Confirming your order")).toBeVisible();
  await page.reload();
  await expect(heading(page, "Confirming your order")).toBeVisible();
  await expectAccessible(page);
  await resume();

  await button(page, "Cancel order").click();
  await button(page, "Yes, cancel it").click();
  await expect(heading(page, "This order is cancelled")).toBeVisible();
  expect(await shop.ordersOf(sale)).toMatchObject([{ status: "CANCELLED" }]);
});

test("after a reload a purchase waits for a tap, and goes on with its key, past Retry-After and a cookie", async ({
  page,
  context,
  shop,
  baseURL,
}) => {
  const sale = await shop.sale();
  await signIn(page, `/sales/${sale.id}`);
  const tries = [];
  await page.route("**/purchases/**", async (route) => {
    tries.push({ key: route.request().headers()["idempotency-key"], at: Date.now() });
    if (tries.length > 1) return route.continue();
    await route.fulfill({ status: 503, headers: { "Retry-After": "3" }, json: { code: "UNAVAILABLE" } });
  });

  await button(page, "Buy now").click();
  await expect(page.getByText("We keep trying for you")).toBeVisible();
  await expect(button(page, "Getting yours…")).toBeDisabled();
  await context.addCookies([{ name: `refused.${sale.id}.${sale.items[0].sku}`, value: "SOLD_OUT", url: baseURL }]);
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("We could not tell whether your purchase went through.");
  expect(tries).toHaveLength(1);
  await button(page, "Try again").click();

  await expect(heading(page, "It's reserved for you")).toBeVisible();
  expect(tries[1].key).toBe(tries[0].key);
  expect(tries[1].at - tries[0].at).toBeGreaterThanOrEqual(3000);
  expect(await shop.ordersOf(sale)).toHaveLength(1);
});

test("the winner of the last unit whose answers are lost is shown the order after a reload", async ({ page, shop }) => {
  const sale = await shop.sale();
  await signIn(page, `/sales/${sale.id}`);
  await losingAnswers(page, "**/purchases/**");

  await button(page, "Buy now").click();
  await expect(page.getByText("We keep trying for you")).toBeVisible();
  await page.reload();

  await expect(heading(page, "It's reserved for you")).toBeVisible();
  expect(await shop.ordersOf(sale)).toHaveLength(1);
});

test("a buyer without a connection is told so, and can call a stuck purchase off", async ({ page, shop }) => {
  const sale = await shop.sale();
  await signIn(page, `/sales/${sale.id}`);
  await expect(button(page, "Buy now")).toBeEnabled();
  const goOnline = await offline(page);
  await button(page, "Buy now").click();
  await expect(page.getByRole("alert")).toHaveText("We cannot reach the shop. Please check your connection.");
  await goOnline();

  const mend = await broken(page, "**/purchases/**");
  await button(page, "Buy now").click();
  await expect(page.getByText("No connection to the shop.")).toBeVisible();
  await button(page, "Stop trying").click();
  await expect(page.getByText("We have stopped trying.")).toBeVisible();
  await mend();
  await page.reload();

  await expect(button(page, "Buy now")).toBeEnabled();
  expect(await shop.ordersOf(sale)).toEqual([]);
});

test("an unfinished purchase shows its own size and quantity in every tab, until signing out forgets it", async ({
  page,
  context,
  shop,
}) => {
  const sale = await shop.sale({ titles: ["Cap, S", "Cap, M"], quantity: 2, perBuyerLimit: 2 });
  const name = await signIn(page, `/sales/${sale.id}`);
  const other = await context.newPage();
  await other.goto(page.url());
  await other.getByLabel("S", { exact: true }).check();
  await broken(page, "**/purchases/**");

  await page.getByLabel("M", { exact: true }).check();
  await button(page, "One more").click();
  await button(page, "Buy now").click();
  await expect(page.getByText("We keep trying for you")).toBeVisible();
  await expireSession(page);
  await signIn(page, `/sales/${sale.id}`, { name });

  for (const tab of [page, other]) {
    await expect(button(tab, "Try again")).toBeEnabled();
    await expect(tab.getByLabel("M", { exact: true })).toBeChecked();
    await expect(tab.getByRole("spinbutton")).toHaveValue("2");
    await expect(tab.getByRole("spinbutton")).toBeDisabled();
  }
  await button(page, "Sign out").click();
  expect(await page.evaluate(() => Object.keys(localStorage))).toEqual([]);
});

test("a purchase needs only the keyboard", async ({ page, shop }) => {
  const sale = await shop.sale({ titles: ["Cap, S", "Cap, M"], quantity: 2, perBuyerLimit: 2 });
  async function press(key, target) {
    await expect(target).toBeVisible();
    for (let tabs = 0; !(await target.evaluate((element) => element === document.activeElement)); tabs++) {
      expect(tabs).toBeLessThan(25);
      await page.keyboard.press("Tab");
    }
    await page.keyboard.press(key);
  }

  await page.goto(`/#/sales/${sale.id}`);
  await press("Enter", page.getByRole("link", { name: "Sign in to buy" }));
  await press("K", page.getByLabel("Your name"));
  await page.keyboard.type(`${unique("im")}\n`);
  await press("Enter", button(page, "Buy now"));
  await expect(page.getByRole("alert")).toHaveText("Choose a size or style first.");
  await press("ArrowDown", page.getByRole("radio").first());
  await press("Space", button(page, "One more"));
  await press("Enter", button(page, "Buy now"));
  await press("G", page.getByLabel("Country"));
  await page.keyboard.type("ermany");
  await press("K", page.getByLabel("Full name"));
  await press("R", page.getByLabel("Street address"));
  await press("B", page.getByRole("textbox", { name: "City" }));
  await page.keyboard.press("Enter");
  await expect(page.locator("address")).toContainText("Germany");
  await press("Enter", button(page, "Pay $10.00"));
  await press("Enter", button(page, "Pay"));

  await expect(page.getByText("Your payment has gone through")).toBeVisible();
});

test.describe("in Chinese", () => {
  test.use({ locale: "zh-CN" });

  test("the pages, a refusal and the sandbox follow the browser's language until another is chosen", async ({
    page,
    shop,
  }) => {
    const sale = await shop.sale({ quantity: 2 });
    await page.goto(`/#/sales/${sale.id}`);
    await page.getByRole("link", { name: "登录后抢购" }).click();
    await page.getByLabel("您的名字").fill(unique("李"));
    await button(page, "登录").click();
    await button(page, "立即抢购").click();
    await expect(page.getByLabel("国家或地区")).toHaveValue("CN");
    const labels = page.locator("form .field > span");
    await expect(labels).toContainText(["国家或地区", "收货人", "电话", "省份", "城市", "详细地址"]);
    await page.getByLabel("收货人").fill("李安");
    await page.getByLabel("省份").fill("浙江省");
    await page.getByLabel("详细地址").fill("文三路 1 号");
    await button(page, "保存地址").click();
    await expect(page.getByRole("alert")).toHaveText("请填写此项。");
    await page.getByLabel("城市").fill("杭州市");
    await page.getByLabel("国家或地区").selectOption("JP");
    await expect(labels).toContainText(["收货人", "邮编", "省份", "城市", "详细地址", "电话"]);
    await page.getByLabel("国家或地区").selectOption("CN");
    await button(page, "保存地址").click();
    await expect(page.locator("address p")).toHaveText(["李安", "中国 浙江省 杭州市", "文三路 1 号"]);
    await button(page, /^支付/).click();
    await expect(heading(page, "沙盒支付")).toBeVisible();

    await page.goto(`/#/sales/${sale.id}`);
    await button(page, "立即抢购").click();
    await expect(page.getByRole("alert")).toHaveText("超出了本场活动的每人限购数量。");
    await button(page, "English").click();
    await expect(page.getByRole("alert")).toHaveText("That is more than one customer may buy in this sale.");
    await page.reload();
    await expect(button(page, "Buy now")).toBeVisible();
  });
});
