import { readdirSync, readFileSync } from "node:fs";
import { dialog, expectComplaint, openConsole, paidOrder } from "./console.js";
import { button, expect, expectAccessible, heading, inMs, recorded, test, unique } from "./fixtures.js";

const file = (path) => new URL(`../${path}`, import.meta.url);

/** Names, and examples of what to type, that a Chinese page has in Latin letters. */
const LATIN = `Doorbuster MySQL Excel Shopify WooCommerce Magento PrestaShop Medusa Vendure Stripe
  SKU CSV ID IP PNG JPEG WebP MiB GB GMT US USD DE AT CH default bulky false https cdn shopify com`.split(/\s+/);

/** The API's fields whose values are no data that a page may show as they are. */
const NO_DATA = ["status", "state", "kind", "outcome", "type", "mode", "description"];

/** Gives a function that resolves with the words of the data that the API has sent so far. */
function wordsOfData(page) {
  const words = new Set();
  const reading = [];
  function collect(name, value) {
    if (typeof value !== "string" || NO_DATA.includes(name)) return value;
    for (const word of value.match(/[A-Za-z]+/g) ?? []) words.add(word);
    return value;
  }
  async function read(response) {
    // The body is gone if the page has been left meanwhile.
    JSON.parse((await response.text().catch(() => "")) || "null", collect);
  }
  page.on("requestfinished", (request) => {
    const isJson = (response) => response.headers()["content-type"] === "application/json";
    reading.push(
      request.response().then(
        (response) => isJson(response) && read(response),
        () => undefined,
      ),
    );
  });
  return () => Promise.all(reading).then(() => words);
}

/** The Latin words that the page shows or tells a screen reader, other than code and ids. */
const latinWords = (page) =>
  page.evaluate(() => {
    const body = document.body.cloneNode(true);
    body.querySelectorAll("code, .id, [lang=en], textarea").forEach((each) => each.remove());
    const texts = [...body.querySelectorAll("*")].flatMap((each) => [
      ...["aria-label", "placeholder", "title", "alt"].map((name) => each.getAttribute(name)),
      ...[...each.childNodes].filter((node) => node instanceof Text).map((node) => node.data),
    ]);
    // A word with an underscore is the name of a setting or a claim.
    return [document.title, ...texts]
      .join(" ")
      .replace(/\w*_\w*/g, "")
      .match(/[A-Za-z]{2,}/g);
  });

/** Each route of the console, with the buttons that open its dialogs and further fields. */
async function scene(shop) {
  const shippingProfile = await shop.shippingProfile([{ countries: ["GB"], fee: 500, freeOver: 9000 }, { fee: 900 }]);
  const variant = { title: "茶壶", group: unique("group"), options: { 容量: "大" }, merchantSku: "4711" };
  const { sku } = await shop.product({ ...variant, shippingProfile });
  const order = await paidOrder(shop, [{ sku, quantity: 2 }]);
  await shop.admin("POST", `/orders/${order.id}/refunds`, { lines: [{ sku, quantity: 1 }], restock: true });
  const drawAt = inMs(7_000_000);
  const defences = { proofOfWork: { maxNumber: 10 }, household: { claim: "phone_number", limit: 1 } };
  const open = await shop.sale({ titles: ["茶杯"], ...defences, waitingList: true });
  const draw = await shop.sale({ titles: ["茶杯"], startsInMs: 3_600_000, mode: "DRAW", drawAt });
  const earlyAccess = { from: inMs(1_800_000), requiredClaim: "member" };
  const queue = await shop.sale({ titles: ["茶杯"], startsInMs: 3_600_000, mode: "QUEUE", earlyAccess, ...defences });
  const tiers = [{ minSubtotal: 5000, amount: 500 }];
  const promotion = await shop.promotion({ name: "满减", type: "TIERED", tiers, codesOnly: true, skus: [sku] });
  return {
    "/sales/*": [`/sales/${open.id}`, "延长支付时限", "结束", /^调整/],
    "/sales/*/edit": [`/sales/${draw.id}/edit`],
    "/products/*": [`/products/${sku}`, /库存$/],
    "/promotions/*": [`/promotions/${promotion.id}`, "生成优惠码", "删除"],
    "/shipping/*": [`/shipping/${shippingProfile}`, "删除"],
    "/orders/*": [`/orders/${order.id}`, "退款", "发货"],
    "/buyers/*": [`/buyers/${order.buyerId}`, "删除个人信息"],
    draw: [`/sales/${draw.id}`],
    queue: [`/sales/${queue.id}`, "调整放号速度"],
    queueForm: [`/sales/${queue.id}/edit`],
  };
}

test("every page of the console turns wholly Chinese at the switch, and so do its dialogs", async ({ page, shop }) => {
  const withIds = await scene(shop);
  const routes = [...readFileSync(file("public/admin/main.js"), "utf8").matchAll(/path: "(.*?)"/g)];
  const visits = { ...Object.fromEntries(routes.map(([, path]) => [path, [path]])), ...withIds };
  delete visits["/sign-in"];
  expect(Object.values(visits).filter(([path]) => path.includes("*"))).toEqual([]);
  const data = wordsOfData(page);
  const me = await openConsole(page, "/nowhere");
  async function english() {
    const [shown, sent] = [await latinWords(page), await data()];
    return shown.filter((word) => !LATIN.includes(word) && !sent.has(word) && !me.includes(word));
  }

  for (const [path, ...openers] of Object.values(visits)) {
    await page.goto("/admin/#/nowhere");
    await expect(heading(page, "We can't find that")).toBeVisible();
    await page.goto(`/admin/#${path}`);
    await expect(page.getByRole("heading", { level: 1 })).toBeVisible();
    await expect(page.locator(".skeleton")).toHaveCount(0);
    expect(await english(), `${path} is English at first`).not.toEqual([]);
    await button(page, "中文").click();
    await expect(button(page, "English")).toBeVisible();
    expect.soft(await english(), path).toEqual([]);
    for (const opener of openers) {
      await button(page, opener).first().click();
      await expect(dialog(page)).toBeVisible();
      expect.soft(await english(), `${path}: ${opener}`).toEqual([]);
      await button(page, "返回").click();
    }
    await button(page, "English").click();
  }
});

test.describe("in a Chinese browser", () => {
  test.use({ locale: "zh-CN" });

  test("a refusal leads in Chinese, and the switch keeps what is typed and is the shop's too", async ({ page }) => {
    await page.goto("/admin/#/blocklist");
    await page.getByLabel("您的名字").fill(unique("ann"));
    await button(page, "登录").click();
    await page.getByLabel("IP 地址段").fill("nonsense");
    await button(page, "保存黑名单").click();
    await expectComplaint(page.getByLabel("IP 地址段"), /^此项有误.*must be a range such as/);
    await expectAccessible(page);

    await button(page, "English").click();
    await expect(page.getByLabel("Address ranges")).toHaveValue("nonsense");
    const consoleFiles = recorded(page, /\/admin\//);
    await page.goto("/");

    await expect(page.getByRole("link", { name: "My orders" })).toBeVisible();
    expect(consoleFiles).toEqual([]);
  });
});

test("no key is in two text files, both languages have the same blanks, and each error code has a sentence", async () => {
  async function textsIn(language) {
    const areas = readdirSync(file(`public/admin/texts/${language}`)).map((name) => `admin/texts/${language}/${name}`);
    const files = await Promise.all([`texts/${language}.js`, ...areas].map((path) => import(file(`public/${path}`))));
    return files.flatMap((each) => Object.entries(each.default));
  }
  const blanks = (texts) => Object.fromEntries(texts.map(([key, text]) => [key, new Set(text.match(/\{\w+\}/g))]));
  const [english, chinese] = [await textsIn("en"), await textsIn("zh")];
  const keys = english.map(([key]) => key);
  const codes = readFileSync(file("../docs/openapi.yaml"), "utf8")
    .match(/ErrorCode:.*?enum: \[(.*?)\]/s)[1]
    .split(/,\s*/);

  expect(keys.filter((key, i) => keys.indexOf(key) !== i)).toEqual([]);
  expect(blanks(chinese)).toEqual(blanks(english));
  // A fault of the server gets the general sentence.
  const unworded = codes.filter((code) => !keys.includes(`cause.${code}`) && !keys.includes(`refusal.${code}`));
  expect(unworded).toEqual(["INTERNAL_ERROR"]);
});
