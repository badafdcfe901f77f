import { dialog, expectComplaint, openConsole } from "./console.js";
import { button, expect, expectAccessible, test } from "./fixtures.js";
import { stalled } from "./network.js";

/** The tests answer for this host themselves. */
const OTHER_HOST = "https://pictures.example";

test.use({ hosts: async ({ baseURL }, use) => use([baseURL, OTHER_HOST]) });

test.beforeEach(async ({ shop }) => {
  const settings = await shop.admin("GET", "/shop");
  shop.later(() => shop.admin("PUT", "/shop", settings));
});

const png = (page) => page.screenshot({ clip: { x: 0, y: 0, width: 40, height: 30 } });
const choose = (page, buffer) =>
  page.getByLabel("Upload a file").setInputFiles({ name: "mug.png", mimeType: "image/png", buffer });
const expectPreview = (page) => expect(page.locator(".picture-field img")).toHaveJSProperty("naturalWidth", 40);

test("Save waits for a picture's upload, and a file that is no picture is refused with the reason", async ({
  page,
  shop,
}) => {
  const { sku } = await shop.product();
  await openConsole(page, `/products/${sku}`);
  await choose(page, Buffer.from("no picture"));
  await expect(page.getByRole("alert")).toContainText(/PNG/);

  const letThrough = await stalled(page, "**/admin/images");
  await choose(page, await png(page));
  await expect(page.getByText("Uploading…")).toBeVisible();
  await button(page, "Save product").click();
  await letThrough();

  await expect(page.getByText("The product is saved.")).toBeVisible();
  expect((await shop.admin("GET", `/products/${sku}`)).imageUrl).toMatch(/^\/api\/v1\/images\//);
  await page.getByLabel("Or its web address").scrollIntoViewIfNeeded();
  await expectPreview(page);
});

test("a picture that is removed after a save leaves its field too", async ({ page, shop }) => {
  const { sku } = await shop.product({ imageUrl: "/demo/mug.svg" });
  await openConsole(page, `/products/${sku}`);
  await button(page, "Save product").click();
  await expect(page.getByText("The product is saved.")).toBeVisible();

  await button(page, "Remove").click();

  await expect(page.getByLabel("Or its web address")).toHaveValue("");
});

test("allowing a picture's host shows the picture, keeps what was typed, and still notices a conflict", async ({
  page,
  shop,
}) => {
  const { sku, title } = await shop.product();
  await openConsole(page, `/products/${sku}`);
  const body = await png(page);
  await page.route(`${OTHER_HOST}/*`, (route) =>
    route.fulfill(route.request().url().endsWith("mug.png") ? { body } : { status: 404 }),
  );
  await page.getByLabel("Description").fill("A long text");
  await page.getByLabel("Or its web address").fill(`${OTHER_HOST}/mug.png`);
  await shop.admin("PUT", `/products/${sku}`, { title, price: 2500 });

  await button(page, "Allow pictures.example").click();
  await expectPreview(page);
  await expect(page.locator(".picture-field img")).toBeInViewport();
  await expect(page.getByLabel("Description")).toHaveValue("A long text");
  await page.getByLabel("Or its web address").fill(`${OTHER_HOST}/gone.png`);
  await expect(page.getByText("This picture does not load.")).toBeVisible();

  await button(page, "Save product").click();
  await button(dialog(page), "Keep my changes").click();
  await expect
    .poll(() => shop.admin("GET", `/products/${sku}`))
    .toMatchObject({ price: 2500, description: "A long text" });
});

test("the shop gets its name, logo, links and hosts, beside a host that someone else has allowed", async ({
  page,
  shop,
}) => {
  await shop.admin("PUT", "/shop", {});
  await openConsole(page, "/settings");
  await page.getByLabel("Name").fill("Tea & Co");
  await choose(page, await png(page));
  await expectPreview(page);
  await page.getByLabel("Text of link 1").fill("Terms");
  await page.getByLabel("Address of link 1").fill("terms of sale");
  await page.getByLabel("Allowed hosts").fill("cdn.example/mug.jpg");
  await button(page, "Save settings").click();
  await expectComplaint(page.getByLabel("Address of link 1"), /URL/);
  await page.getByLabel("Address of link 1").fill("https://tea.example/terms");
  await expectAccessible(page);

  await shop.admin("PUT", "/shop", { imageOrigins: [OTHER_HOST] });
  await button(page, "Save settings").click();
  await button(dialog(page), "Keep my changes").click();

  await expect(page.getByText("The settings are saved.")).toBeVisible();
  await expect(page.getByRole("banner")).toContainText("Tea & Co");
  expect(await shop.admin("GET", "/shop")).toEqual({
    name: "Tea & Co",
    logoUrl: expect.stringContaining("/images/"),
    links: [{ title: "Terms", url: "https://tea.example/terms" }],
    imageOrigins: [OTHER_HOST, "https://cdn.example"],
  });
});
