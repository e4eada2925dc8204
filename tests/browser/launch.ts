// Starts one of the browsers that scripts/tasks.mjs found.
import { join } from "node:path";
import puppeteer from "puppeteer-core";

export function launch(kind, preferences = {}) {
  const { AFTERSTATE_CHROMIUM, AFTERSTATE_FIREFOX, AFTERSTATE_FIREFOX_PREFIX: prefix } = process.env;
  if (kind === "firefox") {
    const env = prefix ? { ...process.env, LD_LIBRARY_PATH: join(prefix, "lib") } : process.env;
    return puppeteer.launch({
      browser: "firefox",
      executablePath: AFTERSTATE_FIREFOX,
      env,
      extraPrefsFirefox: preferences,
    });
  }
  const args = ["--disable-gpu", "--disable-quic", "--disable-component-update"];
  if (process.getuid?.() === 0) args.push("--no-sandbox");
  return puppeteer.launch({ executablePath: AFTERSTATE_CHROMIUM, args });
}
