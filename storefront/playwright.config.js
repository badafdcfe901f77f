import { defineConfig } from "@playwright/test";
import { execFileSync } from "node:child_process";

// All tests share one shop. A test has "@alone" in its title if it could disturb another, or be disturbed by one:
// - It changes what the whole shop has only one of, such as its settings, its default shipping or its order writer.
// - It checks totals or the layout of lists that hold everybody's data, or it floods such a list.
// - It imports a file or saves the block list. One test of each kind is left with the others, where it has no rival.
const ALONE = /@alone/;
const demo = { testDir: "tests", testIgnore: "providers/**" };

export default defineConfig({
  projects: [
    { ...demo, name: "together", grepInvert: ALONE, outputDir: "target/results" },
    { ...demo, name: "alone", grep: ALONE, workers: 1, dependencies: ["together"], outputDir: "target/alone-results" },
    { name: "providers", testDir: "tests/providers", workers: 1, outputDir: "target/provider-results" },
  ],
  workers: 2,
  timeout: 90_000,
  expect: { timeout: 20_000 },
  forbidOnly: true,
  reporter: "list",
  use: {
    baseURL: process.env.SHOP_URL ?? "http://127.0.0.1:8080",
    viewport: { width: 390, height: 844 },
    locale: "en-US",
    timezoneId: "America/New_York",
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
      args: ["--disable-gpu", "--disable-quic"],
    },
  },
});
