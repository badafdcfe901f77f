import { button, expect, expectAccessible, heading, recorded, signIn, test, unique } from "./fixtures.js";

test("a title full of HTML is shown as text, in the shop and in the console", async ({ page, shop }) => {
  const title = `<img id="injected" src=x onerror=alert(1)><script>alert(2)</script>"'&amp;{0}`;
  const { sku } = await shop.product({ title, description: title, category: title.slice(0, 40) });
  const sale = await shop.sale({ titles: [title], campaign: title + unique("/?#") });
  const name = title + unique("");
  await shop.call(await shop.token(name), "POST", "/cart/items", { sku, quantity: 1 });
  const order = await shop.rivalBuys(sale, name);
  const shopPages = [
    "/",
    `/campaigns/${encodeURIComponent(sale.campaign)}`,
    `/sales/${sale.id}`,
    "/products",
    `/products/${sku}`,
    "/cart",
    "/checkout",
    "/orders",
    `/orders/${order.id}`,
  ];
  const adminPages = ["/", `/sales/${sale.id}`, "/products", `/products/${sku}`, "/orders", `/orders/${order.id}`];

  for (const [app, paths] of [
    ["/", shopPages],
    ["/admin/", adminPages],
  ]) {
    await signIn(page, "/nowhere", { app, name });
    for (const path of paths) {
      await page.goto(`${app}#/nowhere`);
      await expect(heading(page, "We can't find that")).toBeVisible();
      await page.goto(`${app}#${path}`);
      await expect(page.getByRole("main")).toContainText(title);
      await expect(page.locator("#injected, body script")).toHaveCount(0);
    }
  }
});

test("the sale page weighs under 100 KB and allows nothing but its own files", async ({ page, shop }) => {
  const sale = await shop.sale({ titles: ["Boots, EU 40", "Boots, EU 41"], imageUrl: "/demo/sneaker.svg" });
  const requests = recorded(page, /./);

  const response = await page.goto(`/#/sales/${sale.id}`);
  await expect(page.locator(".picture img")).toHaveJSProperty("complete", true);

  const sizes = await Promise.all(requests.map((request) => request.sizes()));
  const bytes = sizes.reduce((sum, size) => sum + size.responseHeadersSize + size.responseBodySize, 0);
  console.log(`The sale page took ${bytes} bytes in ${sizes.length} requests, headers included.`);
  expect(bytes).toBeGreaterThan(10_000);
  expect(bytes).toBeLessThan(100_000);
  expect(requests.filter((request) => request.url().includes("/queue"))).toEqual([]);
  const policy = response.headers()["content-security-policy"];
  expect(policy).toContain("default-src 'none'; script-src 'self';");
  // A payment's QR code is a data: URL.
  expect(policy.replace("img-src 'self' data:;", "")).not.toMatch(/unsafe|http|\*|data:/);
  expect(policy).toContain("require-trusted-types-for 'script'");
  await expectAccessible(page);
});

test("with text twice as large, no page of the shop is wider than a phone", async ({ page, context, shop }) => {
  const product = await shop.product();
  const sale = await shop.sale({ titles: ["Boots, EU 40", "Boots, EU 41"], quantity: 2, perBuyerLimit: 2 });
  const queue = await shop.sale({ mode: "QUEUE", startsInMs: 3_600_000 });
  const { name, call } = await shop.buyer([product]);
  const order = await shop.rivalBuys(sale, name);
  await call("POST", `/sales/${queue.id}/entry`, {});
  const browser = await context.newCDPSession(page);
  await browser.send("Page.enable");
  await browser.send("Page.setFontSizes", { fontSizes: { standard: 32 } });
  await signIn(page, "/nowhere", { name });
  await expect(page.locator("html")).toHaveCSS("font-size", "32px");

  for (const [path, part] of [
    ["/", ".deal"],
    [`/sales/${sale.id}`, ".sizes"],
    ["/products", ".tiles .tile"],
    [`/sales/${queue.id}`, ".queue code"],
    ["/cart", ".line"],
    [`/products/${product.sku}`, ".buy"],
    ["/checkout", "form.address"],
    ["/orders", ".linked"],
    [`/orders/${order.id}`, ".outcome"],
    ["/tickets", ".linked"],
  ]) {
    await page.goto(`/#${path}`);
    await expect(page.locator(part).first()).toBeVisible();
    expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth), path).toBeLessThanOrEqual(0);
  }
});

test("the front page asks for no ended sale, and a sale's card counts the units of all its items", async ({
  page,
  shop,
}) => {
  const products = await Promise.all([shop.product(), shop.product()]);
  const items = products.map(({ sku }, i) => ({ sku, price: 500, quantity: i ? 9 : 1 }));
  const sale = await shop.sale({ products, items });
  const { call } = await shop.buyer();
  const { purchaseUrl } = await call("POST", `/sales/${sale.id}/entry`);
  await call("POST", purchaseUrl, { sku: products[0].sku, quantity: 1 });
  const lists = recorded(page, /\/api\/v1\/sales\?/);

  await page.goto("/");

  await expect(page.locator(`.deal:has([href$="${sale.id}"])`)).toContainText("10% claimed");
  expect(lists[0].url()).toContain("ended=false");
});

test("a page that cannot load says why in a sentence, and can be tried again", async ({ page, shop }) => {
  const { title } = await shop.product();
  await page.route("**/api/v1/products?*", (route) => route.abort());

  await page.goto("/#/products");
  await expect(page.getByRole("alert")).toContainText("We cannot reach the shop.");
  await expectAccessible(page);
  await page.unrouteAll();
  await button(page, "Try again").click();

  await expect(heading(page, title)).toBeVisible();
  await expectAccessible(page);
});

test("the front page and the sign-in pass axe on a wide screen", async ({ page, shop }) => {
  const { campaign } = await shop.sale({ campaign: unique("Spring") });
  await page.setViewportSize({ width: 1280, height: 800 });

  await page.goto("/");
  await expect(heading(page, campaign)).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("link", { name: "My orders" }).click();
  await expect(heading(page, "Sign in")).toBeVisible();
  await expectAccessible(page);
});
