import { join } from "node:path";
import { defineConfig } from "vitest/config";

// scripts/tasks.mjs finds the browsers, and names them here.
const browsers = (process.env.AFTERSTATE_BROWSERS ?? "chromium").split(",");
const patient = {
  testTimeout: 120_000,
  hookTimeout: 120_000,
  expect: { poll: { timeout: 30_000, interval: 40 } },
};

export default defineConfig({
  test: {
    fileParallelism: false,
    projects: [
      { test: { name: "program", include: ["tests/program/*.test.ts"], ...patient } },
      {
        resolve: { alias: { "#wasm": join(import.meta.dirname, "build", "wasm", "wasm") } },
        test: { name: "wasm", include: ["tests/wasm/*.test.ts"], ...patient },
      },
      ...browsers.map((browser) => ({
        test: { name: browser, include: ["tests/browser/*.test.ts"], provide: { browser }, ...patient },
      })),
    ],
  },
});
