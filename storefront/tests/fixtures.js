import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";
import { setTimeout } from "node:timers/promises";
import { ADDRESS, inMs, Shop, unique } from "./shop.js";

export { ADDRESS, expect, inMs, unique };

const { PAGE_DELAY_MS } = process.env;

export const test = base.extend({
  shop: async ({ baseURL }, use) => {
    const shop = await Shop.open(baseURL);
    await use(shop);
    await shop.close();
  },

  hosts: async ({ baseURL }, use) => use([baseURL]),

  // Every test also fails on a script's error, a breach of the policy, or an answer from another host.
  watchful: [
    async ({ context, hosts }, use) => {
      const faults = [];
      context.on("weberror", (error) => faults.push(error.error().stack));
      const breach = /Content Security Policy|Trusted/;
      context.on("console", (message) => breach.test(message.text()) && faults.push(message.text()));
      context.on(
        "response",
        (response) => hosts.includes(new URL(response.url()).origin) || faults.push(response.url()),
      );
      await use();
      expect(faults).toEqual([]);
    },
    { auto: true },
  ],

  latePages: [
    async ({ context }, use) => {
      if (PAGE_DELAY_MS) await context.addInitScript(delayPageChanges, Number(PAGE_DELAY_MS));
      await use();
    },
    { auto: true },
  ],
});

/**
 * After a tap on a link, the old page stays for an instant. A test's next step meets it only once in many runs, and may
 * then find the old page's rows or buttons. With this delay, the step meets the old page every time.
 */
function delayPageChanges(ms) {
  const later = window.setTimeout;
  let byTheUser = false;
  // The script's own changes of page are left alone. After a sign-in, a late one would open the page a second time.
  navigation.addEventListener("navigate", (event) => (byTheUser = event.userInitiated));
  addEventListener("hashchange", (event) => {
    if (!event.isTrusted || !byTheUser) return;
    event.stopImmediatePropagation();
    later(() => dispatchEvent(new HashChangeEvent("hashchange", event)), ms);
  });
}

export const button = (page, name) => page.getByRole("button", { name, exact: typeof name === "string" });
export const heading = (page, name) => page.getByRole("heading", { name });
export const total = (page) => page.locator(".total dd");

/**
 * Opens `path` as a signed-in person. A tab that is still blank starts with a session, which saves a page and a form.
 * A tab that already shows the shop goes through the demo's sign-in form, as its visitor would.
 */
export async function signIn(page, path, { app = "/", name = unique("ann") } = {}) {
  if (page.url() === "about:blank") {
    await startWithSession(page, name, app !== "/");
    await page.goto(`${app}#${path}`);
  } else {
    await page.goto(`${app}#/sign-in?next=${encodeURIComponent(path)}`);
    await page.getByLabel("Your name").fill(name);
    await button(page, "Sign in").click();
  }
  await expect(button(page, "Sign out")).toBeVisible();
  return name;
}

/** Stores what the sign-in form would. It does so only once, so that a reload does not bring back an ended session. */
async function startWithSession(page, name, admin) {
  const response = await page.request.post("/api/v1/demo/tokens", { data: { name, admin } });
  await expect(response).toBeOK();
  const { token, expiresAt } = await response.json();
  const session = { id: name, name, token, expiresAt: Date.parse(expiresAt) };
  await page.addInitScript(
    ([key, value]) => {
      if (!location.host || sessionStorage.getItem("sessionGiven")) return;
      sessionStorage.setItem("sessionGiven", "true");
      localStorage.setItem(key, value);
    },
    [`doorbuster.${admin ? "admin" : "shop"}.session`, JSON.stringify(session)],
  );
}

/** Lets the session run out, as its token would with time. `app` is "shop" or "admin". */
export const expireSession = (page, app = "shop") =>
  page.evaluate((name) => {
    localStorage.setItem(name, JSON.stringify({ ...JSON.parse(localStorage.getItem(name)), expiresAt: 0 }));
  }, `doorbuster.${app}.session`);

/**
 * Waits for `outcome` while the page's clock jumps ahead, so that the page's next poll or retry comes sooner. The test
 * must have called `page.clock.install()` before it opened the page.
 *
 * The jumps add up to 8 s at most, well below the 20 s after which a page gives up a request. On a slow machine, the
 * rest of the wait passes in real time.
 */
export async function hurried(page, outcome) {
  const settled = Promise.allSettled([outcome]).then(() => true);
  for (let jumps = 0; jumps < 8; jumps++) {
    if (await Promise.race([settled, setTimeout(200, false)])) break;
    await page.clock.fastForward(1000);
  }
  await outcome;
}

/** Fills in the open address form, and does not save it. */
export async function fillAddress(page, changes = {}) {
  const address = { ...ADDRESS, ...changes };
  await page.getByLabel("Country").selectOption(address.country);
  await page.getByLabel("Full name").fill(address.name);
  await page.getByLabel("Street address").fill(address.line1);
  await page.getByRole("textbox", { name: "City" }).fill(address.city);
}

/** The requests whose URL matches, as they are made. */
export function recorded(page, pattern) {
  const requests = [];
  page.on("request", (request) => pattern.test(request.url()) && requests.push(request));
  return requests;
}

/** Passes axe, and does not scroll sideways. */
export async function expectAccessible(page) {
  const { violations } = await new AxeBuilder({ page })
    .setLegacyMode()
    .options({ resultTypes: ["violations"], preload: false })
    .analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
}
