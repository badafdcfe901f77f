import { readFile } from "node:fs/promises";
import { figure, openConsole, uploadCsv } from "./console.js";
import { button, expect, expectAccessible, test, unique } from "./fixtures.js";
import { stalled } from "./network.js";

const column = (page, name) => page.getByRole("combobox", { name, exact: true });

test("the merchant names an unknown file's columns, and imports exactly what was previewed", async ({ page, shop }) => {
  const sku = unique("odd");
  const file = `Ref A,Wording,Trade,Street,Left over\n${sku},Teapot,7.00,19.99,8\n${sku}-b,Cup,2.00,cheap,1\n`;
  await openConsole(page, "/import");
  await uploadCsv(page, file);

  await expect(page.getByRole("row", { name: "Wording" })).toContainText("Teapot");
  await column(page, "Ref A").selectOption("SKU");
  await column(page, "Wording").selectOption("Title");
  await column(page, "Trade").selectOption("Price");
  await column(page, "Left over").selectOption("Stock");
  await expect(figure(page, "New")).toHaveText("2");
  const letThrough = await stalled(page, "**/import?*");
  await column(page, "Street").selectOption("Price");
  await expect(column(page, "Trade")).toHaveValue("ignore");
  await expect(button(page, "Import this file")).toBeDisabled();
  await letThrough();

  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Download the bad rows").click()]);
  const badRows = await readFile(await download.path(), "utf8");
  expect(badRows).toContain("cheap");
  expect(badRows).not.toContain("Teapot");
  await button(page, "Skip the bad rows").click();
  await expect(page.getByText("1 bad row is left out.")).toBeVisible();
  await expectAccessible(page);
  const finish = await stalled(page, "**/import?*");
  await button(page, "Import this file").click();
  await expect(page.getByLabel("CSV or Excel file")).toBeDisabled();
  await finish();

  await expect(page.getByText("The file is imported.")).toBeVisible();
  expect(await shop.admin("GET", `/products/${sku}`)).toMatchObject({
    title: "Teapot",
    price: 1999,
    stock: { total: 8 },
  });
  await expect(shop.admin("GET", `/products/${sku}-b`)).rejects.toThrow("NOT_FOUND");

  await uploadCsv(page, file.replace("cheap", "4.00"));
  await button(page, "Use my choices for the last file").click();
  await expect(figure(page, "Unchanged")).toHaveText("1");
});

test("a known system's export is named, its doubtful column stands out, and its pictures' host is allowed", async ({
  page,
  shop,
}) => {
  const [sku, settings] = [unique("cap"), await shop.admin("GET", "/shop")];
  shop.later(() => shop.admin("PUT", "/shop", settings));
  await openConsole(page, "/import");
  await uploadCsv(
    page,
    "Handle,Title,Option1 Name,Option1 Value,Variant SKU,Variant Price,Image Src,Club price,Remark\n" +
      `${sku},Cap,Size,S,${sku}-s,12.00,https://pictures.example/cap.jpg,9.00,Nice\n`,
  );

  await expect(page.getByText("This file is an export of Shopify.")).toBeVisible();
  await expect(page.getByRole("row", { name: "Club price" })).toContainText("Check");
  await expect(column(page, "Remark")).toBeHidden();
  await button(page, "Allow this host").click();

  await expect(page.getByText("The shop now shows pictures from pictures.example.")).toBeVisible();
  await expect(button(page, "Import this file")).toBeEnabled();
  expect((await shop.admin("GET", "/shop")).imageOrigins).toContain("https://pictures.example");
});
