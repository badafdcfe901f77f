import { defineConfig } from "@playwright/test";
import { execFileSync } from "node:child_process";

export default defineConfig({
  projects: [
    { name: "demo", testDir: "tests", testIgnore: "providers/**", outputDir: "target/results" },
    { name: "providers", testDir: "tests/providers", outputDir: "target/provider-results" },
  ],
  // The tests share a stack, and one of them pauses its order writer.
  workers: 1,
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
