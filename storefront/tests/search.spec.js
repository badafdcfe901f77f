import { button, expect, expectAccessible, heading, recorded, test, unique } from "./fixtures.js";
import { stalled } from "./network.js";

const word = () => unique("w").replace("-", "");
const cards = (page) => page.locator(".tile h3");
const historyLength = (page) => page.evaluate(() => history.length);

test("a search from the front page is sorted and narrowed in a URL that can be shared", async ({ page, shop }) => {
  const [brand, kitchen, garden] = [word(), unique("Kitchen"), unique("Garden")];
  await shop.product({ title: `${brand} mug`, price: 900, category: kitchen });
  await shop.product({ title: `${brand} kettle`, price: 3000, category: kitchen });
  await shop.product({ title: `${brand} spade`, price: 1500, category: garden });
  // What other tests leave must not decide whether the categories are buttons or a list.
  let names = [garden, kitchen];
  await page.route("**/api/v1/categories?grouped=true", (route) =>
    route.fulfill({ json: { items: names.map((name) => ({ name, count: 1 })) } }),
  );

  await page.goto("/");
  await page.getByRole("searchbox").fill(brand);
  await button(page, "Search").click();
  await expect(cards(page)).toHaveCount(3);
  const entries = await historyLength(page);
  await page.getByLabel("Sort by").selectOption("Lowest price first");
  await expect(cards(page)).toHaveText([/mug/, /spade/, /kettle/]);
  await button(page, kitchen).click();
  await expect(cards(page)).toHaveText([/mug/, /kettle/]);
  expect(await historyLength(page)).toBe(entries);

  names = [...Array.from({ length: 500 }, (_, i) => `Shelf ${i}`), garden, kitchen];
  await page.reload();
  await expect(cards(page)).toHaveText([/mug/, /kettle/]);
  await expect(page.getByRole("searchbox")).toHaveValue(brand);
  await expect(page.getByLabel("Sort by")).toHaveValue("price");
  await expect(page.getByRole("combobox", { name: "Category" })).toHaveValue(kitchen);
  await expectAccessible(page);

  await page.getByRole("searchbox").fill(`${brand} spade`);
  await expect(heading(page, `Nothing found for “${brand} spade”`)).toBeVisible();
  await button(page, "Search all categories").click();
  await expect(cards(page)).toHaveText([/spade/]);
});

test("typing asks once, waits for a Chinese word, and outruns a slow answer", async ({ page, context, shop }) => {
  const brand = word();
  await shop.product({ title: `${brand} 陶瓷茶杯` });
  await shop.product({ title: `${brand} 水壶` });
  await page.clock.install();
  await page.goto("/#/products");
  await expect(cards(page).first()).toBeVisible();
  await page.clock.pauseAt(Date.now() + 60_000);
  const searches = recorded(page, /\/products\?q=/);
  const answer = await stalled(page, (url) => url.searchParams.get("q") === brand);
  const keyboard = await context.newCDPSession(page);

  await page.getByRole("searchbox").pressSequentially(`${brand} `);
  await page.clock.runFor(1000);
  await keyboard.send("Input.imeSetComposition", { text: "chabei", selectionStart: 6, selectionEnd: 6 });
  await page.clock.runFor(1000);
  await keyboard.send("Input.insertText", { text: "茶杯" });
  await page.clock.resume();
  await expect(cards(page)).toHaveText([/陶瓷茶杯/]);
  await answer();

  await expect(page.getByRole("searchbox")).toHaveValue(`${brand} 茶杯`);
  expect(searches.map((each) => new URL(each.url()).searchParams.get("q"))).toEqual([brand, `${brand} 茶杯`]);
  await expect.poll(() => searches[0].failure()?.errorText).toBe("net::ERR_ABORTED");
  await expect(cards(page)).toHaveCount(1);
});

test("Back shows every loaded page at the same spot, with no answer from the server", async ({ page, shop }) => {
  const brand = word();
  await Promise.all(Array.from({ length: 54 }, (_, i) => shop.product({ title: `${brand} ${i + 10}`, stock: 0 })));
  await page.goto(`/#/products?q=${brand}&sort=title`);
  await button(page, "Show more").click();
  const last = page.getByRole("link", { name: `${brand} 63` });
  await last.scrollIntoViewIfNeeded();
  const spot = await last.boundingBox();
  await last.click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(`${brand} 63`);
  expect(await page.evaluate(() => scrollY)).toBe(0);
  const mend = await stalled(page, "**/api/v1/**");

  await page.goBack();

  await expect(cards(page)).toHaveCount(54);
  await expect(page.getByRole("searchbox")).toHaveValue(brand);
  expect(await last.boundingBox()).toEqual(spot);
  const refreshed = page.waitForResponse(/\/products\?q=/);
  await mend();
  expect((await (await refreshed).json()).items).toHaveLength(54);
  expect(await last.boundingBox()).toEqual(spot);
});
