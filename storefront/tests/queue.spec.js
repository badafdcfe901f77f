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

const AN_HOUR_MS = 3_600_000;
const fact = (page, name) => page.locator(".queue-facts div", { hasText: name }).locator("dd");

/** A queue that has started, and whose first item's only unit is in an unpaid order. */
async function queueWithUnpaidOrder(shop, terms) {
  const sale = await shop.sale({ mode: "QUEUE", ...terms });
  const token = await shop.rivalWaits(sale);
  const standing = () => shop.call(token, "GET", `/sales/${sale.id}/me`);
  await expect.poll(standing).toHaveProperty("orderId");
  const { pay } = await shop.storedOrder(token, await standing());
  return { sale, pay };
}

/** A sale that starts in an hour, and the name of the only buyer who has early access to it. */
async function saleWithOneMember(shop, terms) {
  const member = `Ada ${unique("member")}`;
  const { sub } = JSON.parse(Buffer.from((await shop.token(member)).split(".")[1], "base64url"));
  const earlyAccess = { from: inMs(1500), requiredClaim: "sub", requiredValue: sub };
  return { member, sale: await shop.sale({ startsInMs: AN_HOUR_MS, earlyAccess, ...terms }) };
}

test("a buyer joins before the start, keeps the ticket past a reload, and is taken to the order", async ({
  page,
  shop,
}) => {
  await page.clock.install();
  const sale = await shop.sale({ mode: "QUEUE", quantity: 3, startsInMs: AN_HOUR_MS });
  const entries = recorded(page, /\/waitlist$/);
  await signIn(page, `/sales/${sale.id}`);
  await expect(page.getByText("has the same chance")).toBeVisible();
  await expect(fact(page, "Units left")).toHaveText("3");
  await button(page, "Join the queue").click();
  await expect(page.getByText("You are in the queue.")).toBeVisible();
  await page.reload();
  await expect(page.getByText("You are in the queue.")).toBeVisible();
  expect(entries[0].headers()["accept-language"]).toBe("en");
  await page.getByRole("link", { name: "My orders" }).click();
  await page.getByRole("link", { name: "My tickets" }).click();
  await expect(page.getByRole("listitem")).toContainText("You are in the queue.");

  await page.getByRole("link", { name: sale.items[0].title }).click();
  await expect(button(page, "Give up my place")).toBeVisible();
  await shop.admin("PATCH", `/sales/${sale.id}`, { startsAt: inMs(2000) });

  await hurried(page, expect(heading(page, "It's reserved for you")).toBeVisible());
});

test("a buyer far back is told the truth from the public document alone", async ({ page, shop }) => {
  const { sale, pay } = await queueWithUnpaidOrder(shop);
  await Promise.all([1, 2, 3].map(() => shop.rivalWaits(sale)));
  await signIn(page, `/sales/${sale.id}`);
  await expect(heading(page, "If you join now")).toBeVisible();
  await expect(fact(page, "Your place")).toHaveText("4");
  await button(page, "Join the queue").click();
  await expect(heading(page, "If you join now")).toBeHidden();
  await expect(page.getByText("Only if others do not pay.")).toBeVisible();
  await expect(page.getByText("Up to 4 people would have to leave or not pay. That is unlikely.")).toBeVisible();
  await expect(fact(page, "Your place")).toHaveText("4");
  await expect(fact(page, "Expected wait")).toHaveText("Unknown");
  await expectAccessible(page);

  const ownReads = recorded(page, /\/me\b/);
  await pay();

  await expect(page.getByText("No chance.")).toBeVisible();
  expect(ownReads).toEqual([]);
});

test("a buyer leaves in one tab, joins again in another, and changes to a size that is left", async ({
  page,
  context,
  shop,
}) => {
  const { sale } = await queueWithUnpaidOrder(shop, { titles: ["Cap, S", "Cap, M"] });
  await signIn(page, `/sales/${sale.id}?sku=${sale.items[0].sku}`);
  await button(page, "Join the queue").click();
  await expect(button(page, "Give up my place")).toBeVisible();
  const other = await context.newPage();
  await other.goto(`/#/sales/${sale.id}`);
  await expect(fact(other, "Your place")).toHaveText("1");

  await button(other, "Give up my place").click();
  await button(other, "Yes, leave").click();
  await button(page, "Join the queue").click();
  await expect(button(page, "Give up my place")).toBeVisible();
  await page.getByRole("radio").last().check();
  await expect(page.locator(".queue")).toContainText(
    /If you change.*Certain.*go to the back.*If you keep your place.*Only if/s,
  );
  await button(page, /^Change to 1 ×/).click();

  await expect(heading(page, "It's reserved for you")).toBeVisible();
});

test("everyone sees when members start, and only a member can buy then", async ({ page, shop }) => {
  const { sale, member } = await saleWithOneMember(shop);
  await signIn(page, `/sales/${sale.id}`);
  await expect(page.getByText("Members can buy")).toBeVisible();
  await expect(button(page, "Not started yet")).toBeDisabled();
  await button(page, "Sign out").click();
  await expect(page).toHaveTitle(/^Flash sales/);

  await signIn(page, `/sales/${sale.id}`, { name: member });
  await expect(page.getByText("As a member you can buy now")).toBeVisible();
  await button(page, "Buy now").click();

  await expect(heading(page, "It's reserved for you")).toBeVisible();
});

test("nobody is offered a ticket for a size that has no chance, until the shop adds a unit", async ({ page, shop }) => {
  const { sale, pay } = await queueWithUnpaidOrder(shop, { titles: ["Cap, S", "Cap, M"] });
  const [small, medium] = sale.items;
  await shop.rivalWaits(sale, medium.sku);
  await pay();
  await signIn(page, `/sales/${sale.id}?sku=${small.sku}`);
  await expect(page.getByText("No chance.")).toBeVisible();
  await expect(page.getByText("You can join the queue if the shop adds more units.")).toBeVisible();
  await expect(button(page, "Join the queue")).toHaveCount(0);

  await page.getByRole("radio").last().check();
  await button(page, "Join the queue").click();
  await expect(button(page, "Give up my place")).toBeVisible();
  await page.getByRole("radio").first().check();
  await expect(page.locator(".queue")).toContainText(/If you change.*No chance.*If you keep your place/s);
  await expect(button(page, /^Change to/)).toHaveCount(0);

  await shop.admin("POST", `/products/${small.sku}/adjustments`, { delta: 1, reason: "test" });
  await shop.admin("POST", `/sales/${sale.id}/adjustments`, { sku: small.sku, delta: 1 });

  await expect(button(page, /^Change to/)).toBeEnabled();
});

test("a member who may buy more before a queue starts has one link to their order", async ({ page, shop }) => {
  const { sale, member } = await saleWithOneMember(shop, { mode: "QUEUE", quantity: 2, perBuyerLimit: 2 });
  await signIn(page, `/sales/${sale.id}`, { name: member });
  await button(page, "Buy now").click();
  await expect(heading(page, "It's reserved for you")).toBeVisible();

  await page.goBack();

  await expect(page.getByText("You got one!")).toBeVisible();
  await expect(button(page, "Buy now")).toBeEnabled();
  await expect(page.getByRole("link", { name: "View your order" })).toHaveCount(1);
});
