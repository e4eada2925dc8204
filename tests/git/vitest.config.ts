import { defineConfig } from "vitest/config";

// These tests compile the whole project again, so only `npm run test:git` runs them.
export default defineConfig({
  test: { include: ["tests/git/*.test.ts"], testTimeout: 3_600_000, hookTimeout: 600_000 },
});
