import { solveChallenge } from "altcha-lib/v1";
import {
  button,
  expect,
  expectAccessible,
  heading,
  hurried,
  inMs,
  recorded,
  signIn,
  test,
  unique,
} from "./fixtures.js";

const EASY = { maxNumber: 3000 };

test("of two who enter a draw, one is taken to the order, and the other waits and gets it next", async ({
  page,
  browser,
  shop,
}) => {
  const pages = [page, await (await browser.newContext()).newPage()];
  for (const each of pages) await signIn(each, "/orders");
  const sale = await shop.sale({ mode: "DRAW", drawAt: inMs(18_000), proofOfWork: EASY });
  for (const each of pages) {
    await each.goto(`/#/sales/${sale.id}`);
    await button(each, "Enter the draw").click();
    await expect(each.getByText("You are in the draw")).toBeVisible();
  }
  await page.reload();
  await expect(page.getByText("You are in the draw")).toBeVisible();
  await page.getByText("Check this draw").click();
  await expect(page.getByText((await shop.call(undefined, "GET", `/sales/${sale.id}/draw`)).seedHash)).toBeVisible();
  await expectAccessible(page);

  const hasWon = (each) => each.url().includes("/orders/");
  await expect.poll(() => pages.filter(hasWon).length, { timeout: 40_000 }).toBe(1);
  const [winner, loser] = hasWon(page) ? pages : pages.toReversed();
  await expect(loser.getByText("You were not drawn. You are number 1 among the reserves.")).toBeVisible();
  await expectAccessible(loser);

  await button(winner, "Cancel order").click();
  await button(winner, "Yes, cancel it").click();
  await expect(heading(loser, "It's reserved for you")).toBeVisible();
  await pages[1].context().close();
});

test("a buyer joins the waiting list of a sold-out sale, leaves and joins again, and gets a unit that comes back", async ({
  page,
  shop,
}) => {
  await page.clock.install();
  const sale = await shop.sale({ waitingList: true });
  const rival = await shop.rivalBuys(sale);
  await signIn(page, `/sales/${sale.id}`);
  await button(page, "Join the waiting list").click();
  await expect(page.getByText("You are number 1 in line")).toBeVisible();
  await expectAccessible(page);
  await button(page, "Give up my place").click();
  await button(page, "Yes, leave").click();
  await button(page, "Join the waiting list").click();
  await expect(page.getByText("You are number 1 in line")).toBeVisible();

  await rival.cancel();

  await hurried(page, expect(heading(page, "It's reserved for you")).toBeVisible());
});

test("the proof of work is solved before the press, and again if the server does not take it", async ({
  page,
  shop,
}) => {
  const sale = await shop.sale({ proofOfWork: EASY });
  const challenges = recorded(page, /\/challenge$/);
  await signIn(page, `/sales/${sale.id}`);
  await expect.poll(() => challenges.length).toBe(1);
  await page.route("**/entry", (route) => route.fulfill({ status: 403, json: { code: "INVALID_PROOF" } }), {
    times: 1,
  });

  await button(page, "Buy now").click();

  await expect(heading(page, "It's reserved for you")).toBeVisible();
  expect(challenges.length).toBeGreaterThan(1);
});

test("a buyer is told a sale's rules, and why there was nothing for them", async ({ page, shop }) => {
  const strict = await shop.sale({
    eligibility: { minAccountAgeSeconds: 604_800 },
    household: { claim: "phone_number" },
  });
  await signIn(page, `/sales/${strict.id}`);
  await expect(page.getByText("For accounts that are at least 7 days old")).toBeVisible();
  await expect(page.getByText("Limit of 1 per household")).toBeVisible();
  await expect(page.getByText("Your account does not meet this sale's conditions.")).toBeVisible();
  await expectAccessible(page);

  const gone = await shop.sale();
  await shop.rivalBuys(gone);
  await page.goto(`/#/sales/${gone.id}`);
  await button(page, "Why didn't I get one?").click();
  await expect(page.getByText("Others claimed every unit")).toBeVisible();
});

test("ALTCHA's own widget and library solve the server's challenges", async ({ browser, shop }) => {
  const sale = await shop.sale({ proofOfWork: EASY });
  const token = await shop.token(unique("ann"));
  const challenge = () => shop.call(token, "GET", `/sales/${sale.id}/challenge`);
  const enter = (altcha) => shop.call(token, "POST", `/sales/${sale.id}/entry`, { altcha });

  const set = await challenge();
  const { number } = await solveChallenge(set.challenge, set.salt, set.algorithm, set.maxnumber).promise;
  expect(await enter(btoa(JSON.stringify({ ...set, number })))).toHaveProperty("purchaseUrl");

  // A shop's own page, which has not the storefront's policy.
  const context = await browser.newContext();
  const page = await context.newPage();
  await page.route("**/own-page", (route) =>
    route.fulfill({
      contentType: "text/html",
      body: "<form><altcha-widget challenge='/own-challenge' auto='onload'></altcha-widget></form>",
    }),
  );
  await page.route("**/own-challenge", async (route) => route.fulfill({ json: await challenge() }));
  await page.goto("/own-page");
  await page.addScriptTag({ path: "node_modules/altcha/dist/main/altcha.js", type: "module" });
  const payload = page.locator("input[name=altcha]");
  await expect(payload).toHaveValue(/.{100}/);
  expect(await enter(await payload.inputValue())).toHaveProperty("purchaseUrl");
  await context.close();
});
