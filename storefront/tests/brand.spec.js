import { button, expect, expectAccessible, recorded, signIn, test } from "./fixtures.js";
import { stalled } from "./network.js";

/** A PNG of a strip of the screen. */
const strip = (page, width, height) => page.screenshot({ clip: { x: 0, y: 0, width, height } });

test("the merchant's name, logo and links are on every page, and no other name shows first", async ({ page, shop }) => {
  const name = "<b>Ada & Bo</b> ".padEnd(64, "W");
  const logoUrl = await shop.upload(await strip(page, 390, 20));
  await shop.settings({ name, logoUrl, links: [{ title: "<i>Terms</i>", url: "/terms.html" }] });
  const answer = await stalled(page, "**/api/v1/storefront");

  await page.goto("/");
  await expect(page.getByRole("navigation")).toBeVisible();
  expect(await page.content()).not.toContain("Doorbuster");
  await answer();
  await signIn(page, "/checkout", await shop.buyer([await shop.product()]));

  await expect(page).toHaveTitle(`Checkout · ${name}`);
  await expect(page.getByRole("link", { name }).locator("img")).toHaveJSProperty("naturalWidth", 390);
  for (const part of ["main", "contentinfo"]) {
    await expect(page.getByRole(part).getByRole("link", { name: "<i>Terms</i>" })).toHaveAttribute(
      "href",
      "/terms.html",
    );
  }
  await expect(button(page, "Sign out")).toBeInViewport({ ratio: 1 });
  await expectAccessible(page);
});

test("a card fetches a small picture, and none from a host that is not allowed", async ({ page, shop, baseURL }) => {
  const uploaded = await shop.upload(await strip(page, 300, 300));
  // Another scheme makes it another origin.
  const elsewhere = `${baseURL.replace("http:", "https:")}/demo/mug.svg`;
  const { title } = await shop.product({ imageUrl: uploaded });
  await shop.product({ title, imageUrl: elsewhere });
  const pictures = recorded(page, /\/images\/|mug\.svg/);

  await page.goto(`/#/products?q=${title}`);

  await expect(page.locator(".tile")).toHaveCount(2);
  await expect(page.locator(".tile img")).toHaveJSProperty("naturalWidth", 300);
  expect(pictures.map((each) => each.url())).toEqual([`${baseURL}${uploaded}?width=480`]);
  await expect(page).toHaveTitle(`${title} · Doorbuster`);
});
