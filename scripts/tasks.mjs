// What each npm script does. All of them start by making the toolchain, so any can be the first command.
import { buildProgram, buildSite, buildWasm, compile } from "./build.mjs";
import { fuzz } from "./fuzz.mjs";
import { format, lint } from "./lint.mjs";
import { announce, Failure, findProgram, main, run } from "./process.mjs";
import { enterToolchain, environment } from "./toolchain.mjs";

/**
 * Variables that tell the browser tests what to launch. AFTERSTATE_BROWSERS names the kinds to use;
 * without it, one from PATH is enough. Firefox is installed when it is wanted and missing.
 */
async function browsers() {
  const chromium =
    process.env.AFTERSTATE_CHROMIUM ?? findProgram("chromium", "chromium-browser", "google-chrome");
  const wanted = process.env.AFTERSTATE_BROWSERS ?? (chromium ? "chromium" : "firefox");
  const env = { AFTERSTATE_BROWSERS: wanted };
  for (const kind of wanted.split(",")) {
    if (kind === "chromium") {
      if (!chromium)
        throw new Failure("No Chromium is on PATH. Install it, or name it in AFTERSTATE_CHROMIUM.");
      env.AFTERSTATE_CHROMIUM = chromium;
    } else if (kind === "firefox") {
      env.AFTERSTATE_FIREFOX = process.env.AFTERSTATE_FIREFOX ?? findProgram("firefox", "firefox-esr");
      if (env.AFTERSTATE_FIREFOX) continue;
      const prefix = await environment("firefox");
      env.AFTERSTATE_FIREFOX = `${prefix}/bin/FirefoxApp/firefox`;
      env.AFTERSTATE_FIREFOX_PREFIX = prefix;
    } else {
      throw new Failure(
        `AFTERSTATE_BROWSERS names "${kind}"; it takes chromium, firefox or chromium,firefox.`,
      );
    }
  }
  return env;
}

async function build() {
  await buildProgram();
  await buildSite();
}

async function testPage(args) {
  await build();
  announce("Testing the program, the WebAssembly engine and the page");
  await run("vitest", ["run", ...args], { env: await browsers() });
}

async function testCpp(preset) {
  announce(`Building and running the C++ tests (${preset})`);
  await compile(preset);
  await run("ctest", ["--preset", preset, "--parallel"]);
}

const tasks = {
  build,
  lint,
  format,
  fuzz,
  async start(args) {
    await build();
    announce("Serving the page; Ctrl-C stops it");
    await run("vite", ["preview", ...args]);
  },
  async dev(args) {
    await buildProgram();
    await buildWasm();
    await run("vite", args);
  },
  async test() {
    await testCpp("native");
    await testPage([]);
  },
  "test:page": testPage,
  "test:sanitize": () => testCpp("sanitize"),
  async "test:git"() {
    await build();
    await run("vitest", ["run", "--config", "tests/git/vitest.config.ts"]);
  },
  async "bench:page"(args) {
    await build();
    process.env.AFTERSTATE_BROWSERS = "chromium";
    await run("node", ["scripts/bench-page.mjs", ...args], { env: await browsers() });
  },
  async "bench:wasm"(args) {
    await buildWasm("lab");
    await run("node", ["scripts/bench-wasm.mjs", ...args]);
  },
};

await main(async () => {
  const [name, ...args] = process.argv.slice(2);
  if (!Object.hasOwn(tasks, name)) throw new Failure(`The tasks are: ${Object.keys(tasks).join(", ")}.`);
  await enterToolchain();
  await tasks[name](args);
});
