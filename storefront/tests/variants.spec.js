import { nameOf, restOfTitle, sharedTitle } from "../public/core/names.js";
import { button, expect, expectAccessible, heading, signIn, test, unique } from "./fixtures.js";
import { broken, stalled } from "./network.js";

const radio = (page, name) => page.getByRole("radio", { name, exact: true });
const chosen = (page) => page.getByRole("radio", { checked: true });

test("a group is one card and one page, and the cart gets only what the shopper chose", async ({ page, shop }) => {
  const title = unique("Shirt");
  const [, , , blueL] = await shop.group(title, [
    { options: { Colour: "Red", Size: "S" }, price: 1200 },
    { options: { Colour: "Red", Size: "M" }, price: 1200, stock: 0 },
    { options: { Colour: "Blue", Size: "M" }, price: 1500 },
    { options: { Colour: "Blue", Size: "L" }, price: 1800, description: "Roomy.", imageUrl: "/demo/socks.svg" },
  ]);
  const ann = await shop.buyer();
  await signIn(page, `/products?q=${title}`, ann);
  await expect(page.locator(".tile")).toHaveText([/4 options\s*From \$12\.00/]);
  await page.getByRole("link", { name: title, exact: true }).click();
  await button(page, "Add to cart").click();
  await expect(page.getByRole("alert")).toHaveText("Please choose: Colour / Size.");
  const entries = await page.evaluate(() => history.length);

  await page.keyboard.press("Space");
  await radio(page, "M Sold out").check();
  await expect(button(page, "Out of stock")).toBeDisabled();
  await expect(radio(page, "L Not in this combination")).toBeEnabled();
  await expectAccessible(page);
  await radio(page, "S").check();
  await radio(page, "Blue Not in this combination").click();
  await expect(page.getByRole("alert")).toHaveText("We do not have that combination. Please choose: Size.");
  await expect(chosen(page)).toHaveCount(1);
  await radio(page, "L").check();
  await expect(page).toHaveURL(new RegExp(`#/products/${blueL.sku}$`));
  expect(await page.evaluate(() => history.length)).toBe(entries);

  await page.reload();
  await expect(page.getByRole("article")).toContainText(/\$18\.00.*Roomy\./s);
  await expect(page.locator(".picture img")).toHaveAttribute("src", "/demo/socks.svg");
  await button(page, "Add to cart").click();
  await expect(page.getByText(`${title} (Blue, L) is in your cart.`)).toBeVisible();
  expect((await ann.call("GET", "/cart")).lines).toMatchObject([{ sku: blueL.sku, quantity: 1 }]);
});

test("a group whose options do not tell its products apart is chosen by title", async ({ page, shop }) => {
  const [, large] = await shop.group("Tea", [
    { title: "Tea, 100 g" },
    { title: "Tea, 250 g" },
    { options: { Tin: "Gift tin" } },
  ]);

  await page.goto(`/#/products/${large.sku}`);

  await expect(page.locator(".sizes label")).toHaveText(["100 g", "250 g", "Gift tin"]);
  await expect(radio(page, "250 g")).toBeChecked();
});

test("the cart, its notices, the checkout and the order name each variant", async ({ page, shop }) => {
  const [small, large] = await shop.group("Cap", [{ options: { Size: "S" } }, { options: { Size: "L" }, stock: 2 }]);
  const ann = await shop.buyer([small, { ...large, quantity: 2 }]);
  await signIn(page, "/cart", ann);
  await expect(page.locator(".line")).toContainText(["Size: S", "Size: L"]);

  await shop.admin("POST", `/products/${large.sku}/adjustments`, { delta: -1, reason: "test" });
  await ann.call("PATCH", `/cart/items/${small.sku}`, { quantity: 3 });
  await expect(page.getByText("The quantity of Cap (S) was 1 and is now 3.")).toBeVisible();
  await page.goto("/#/checkout");
  await expect(page.locator(".billed")).toContainText(["Size: S", "Size: L"]);
  await expect(page.getByText("We have only 1 of Cap (L) left.")).toBeVisible();

  await ann.call("DELETE", `/cart/items/${large.sku}`);
  await ann.checkOut();
  await page.goto("/#/orders");
  await page.getByRole("link", { name: "Cap (S)" }).click();
  await expect(page.locator(".billed")).toContainText(["Size: S"]);
});

test("a sale has a row of choices for each of its products", async ({ page, shop }) => {
  const shoes = await shop.group("Air Max", [
    { options: { Colour: "Red", Size: "41" } },
    { options: { Colour: "Red", Size: "42" } },
  ]);
  const socks = await shop.group("Socks", [{ options: { Size: "S" } }, { options: { Size: "M" } }]);
  const sale = await shop.sale({ products: [...shoes, ...socks] });
  await signIn(page, `/sales/${sale.id}`);

  await expect(heading(page, "Air Max and 1 more")).toBeVisible();
  await expect(page.locator(".sizes legend")).toHaveText(["Air Max · Colour / Size", "Socks · Size"]);
  await radio(page, "M").check();
  await radio(page, "Red / 42").check();
  await expect(chosen(page)).toHaveCount(1);
  await expectAccessible(page);
  await button(page, "Buy now").click();

  await expect(page.locator(".billed")).toContainText("Colour: Red · Size: 42");
});

test("a card and a sale of one variant state its size, also where the title has that number", async ({
  page,
  shop,
}) => {
  const products = await shop.group("Pegasus 41", [{ options: { Size: "41" } }]);
  const sale = await shop.sale({ products });

  await page.goto(`/#/products?q=${products[0].sku}`);
  await expect(page.locator(".tile")).toContainText("Size: 41");
  await page.goto(`/#/sales/${sale.id}`);
  await expect(page.getByRole("article")).toContainText("Size: 41");
});

test("one colour's picture never stands in for another's, and a failed one is tried again", async ({ page, shop }) => {
  const [coral] = await shop.group("Tee", [
    { options: { Colour: "Coral" }, imageUrl: "/demo/tee-coral.svg" },
    { options: { Colour: "Navy" }, imageUrl: "/demo/tee-navy.svg" },
  ]);
  const picture = page.locator(".picture img");
  const mend = await broken(page, "**/tee-coral.svg");
  await page.goto(`/#/products/${coral.sku}`);
  await expect(page.locator(".picture .icon")).toBeVisible();
  await mend();
  await page.evaluate(() => dispatchEvent(new Event("online")));
  await expect(picture).toHaveCSS("opacity", "1");
  const letThrough = await stalled(page, "**/tee-navy.svg");

  await radio(page, "Navy").check();

  await expect(picture).toHaveCSS("opacity", "0");
  await letThrough();
  await expect(picture).toHaveCSS("opacity", "1");
});

test("titles are split between words, and never inside brackets", () => {
  const split = (...titles) => [sharedTitle(titles), ...titles.map((each) => restOfTitle(each, sharedTitle(titles)))];

  expect(split("Air Max (EU 41)", "Air Max (EU 42)")).toEqual(["Air Max", "EU 41", "EU 42"]);
  expect(split("跑鞋（红色，41码）", "跑鞋（红色，42码）")).toEqual(["跑鞋", "红色，41码", "红色，42码"]);
  expect(split("Air (2024, low) 41", "Air (2024, low) 42")).toEqual(["Air (2024, low)", "41", "42"]);
  expect(split("Runner, EU 41", "Runner, EU 41.5")).toEqual(["Runner", "EU 41", "EU 41.5"]);
  expect(split("Hoodie-L-Black", "Hoodie-XS-Grey")).toEqual(["Hoodie", "L-Black", "XS-Grey"]);
  expect(split("Mug", "Mugs")).toEqual(["", "Mug", "Mugs"]);
  expect(split("茶", "茶杯")).toEqual(["", "茶", "茶杯"]);
});

test("a variant's name repeats no value that its title has", () => {
  expect(nameOf({ title: "Men's shirt, red", options: { Colour: "Red", Size: "S" } })).toBe("Men's shirt, red (S)");
  expect(nameOf({ title: "Shirt XL", options: { Size: "XL", Length: "L" } })).toBe("Shirt XL (L)");
  expect(nameOf({ title: "红色衬衫", options: { 颜色: "红色", 尺码: "M" } })).toBe("红色衬衫 (M)");
});
