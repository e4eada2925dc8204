// Measures the built page in Chromium, on loopback.
//
//   npm run bench:page -- [--seconds N] [--minutes N] [start] [tasks] [memory] [train] [engine]
//
// `--seconds` is how long each activity is watched for long tasks; `--minutes` how long memory is.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { gzipSync } from "node:zlib";
import { launch } from "../tests/browser/launch.ts";
import { serve } from "../tests/browser/site.ts";
import { engineRates } from "./bench-engine.mjs";
import { root } from "./process.mjs";

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { seconds: { type: "string", default: "15" }, minutes: { type: "string", default: "10" } },
});
const [browser, site] = await Promise.all([launch("chromium"), serve()]);
const say = (name, value) => console.log(name.padEnd(44), value);

/** Opens the page with an empty cache and no stored data, and closes it after `use`. */
async function visiting(query, use) {
  const context = await browser.createBrowserContext();
  const page = await context.newPage();
  await page.setViewport({ width: 1280, height: 800 });
  await page.goto(site.address + query);
  await use(page);
  await context.close();
}

const press = (page, text) => page.locator(`>>> :is(button, label)::-p-text(${text})`).setTimeout(0).click();
const inView = (page, selector, read) => page.$eval(`>>> ${selector}`, read);

/** The longest task on the page's thread, by the clock and by processor time, which a busy machine does not inflate. */
async function longestTask(name, page, activity) {
  await page.tracing.start({ categories: ["disabled-by-default-devtools.timeline"] });
  await activity();
  const { traceEvents } = JSON.parse(new TextDecoder().decode(await page.tracing.stop()));
  const threads = traceEvents
    .filter((event) => event.args?.name === "CrRendererMain")
    .map((event) => event.tid);
  const tasks = traceEvents.filter((event) => event.name === "RunTask" && threads.includes(event.tid));
  const longest = (key) =>
    (tasks.reduce((most, task) => Math.max(most, task[key] ?? 0), 0) / 1000).toFixed(1);
  say(`longest task ${name}`, `${longest("dur")} ms; ${longest("tdur")} ms of processor time`);
}

/** Resident megabytes of the largest renderer, which holds the page and its workers. */
async function residentMemory() {
  const session = await browser.target().createCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  const renderers = processInfo.filter(({ type }) => type === "renderer").map(({ id }) => id);
  const sizes = execFileSync("ps", ["-o", "rss=", "-p", renderers.join(",")], { encoding: "utf8" });
  return Math.round(Math.max(...sizes.trim().split(/\s+/).map(Number)) / 1024);
}

const benches = {
  async start() {
    const times = [];
    for (let i = 0; i < 5; i++) {
      site.requests.length = 0;
      await visiting("", async (page) => {
        const shown = () =>
          document.querySelector("afterstate-demo")?.shadowRoot.querySelector(".chosen") && performance.now();
        times.push(Math.round(await (await page.waitForFunction(shown)).jsonValue()));
      });
    }
    say("first move on screen, five cold loads", `${times.sort((a, b) => a - b).join(", ")} ms`);
    const files = [...new Set(site.requests)].map((path) =>
      path.slice(new URL(site.address).pathname.length),
    );
    const sizes = files.map(
      (file) => gzipSync(readFileSync(join(root, "dist", file || "index.html"))).length,
    );
    say("fetched by then, gzipped", `${Math.round(sizes.reduce((a, b) => a + b) / 1000)} KB`);
  },

  async tasks() {
    const span = Number(options.seconds) * 1000;
    await visiting("?speed=max", async (page) => {
      await page.waitForSelector(">>> .choice");
      await longestTask("watching at top speed", page, () => sleep(span));
    });
    await visiting("?mode=play", async (page) => {
      await press(page, "Full strength");
      await press(page, "Start");
      await longestTask("playing at full strength", page, async () => {
        for (const end = Date.now() + span; Date.now() < end; await sleep(100)) {
          await page.keyboard.press(["ArrowLeft", "ArrowUp", "ArrowRight"][Date.now() % 3]);
        }
      });
    });
    await visiting("?mode=train", async (page) => {
      await press(page, "Start training");
      await longestTask("training", page, () => sleep(span));
    });
  },

  async memory() {
    await visiting("?speed=max", async () => {
      const sizes = [];
      for (let tenth = 0; tenth < 10; tenth++) {
        await sleep(Number(options.minutes) * 6000);
        sizes.push(await residentMemory());
      }
      say(`memory over ${options.minutes} minutes at top speed`, `${sizes.join(", ")} MB`);
    });
  },

  async engine() {
    for (const [name, value] of await engineRates(browser)) say(name, value);
  },

  async train() {
    for (const recipe of ["mini", "linear", "marathon"]) {
      await visiting("?mode=train", async (page) => {
        await (await page.waitForSelector(`>>> [value=${recipe}]`)).click();
        await press(page, "Start training");
        let progress;
        while (!(progress?.done || progress?.cpu_seconds > 60)) {
          await sleep(250);
          progress = await inView(page, "afterstate-train", (view) => view.training.progress);
        }
        const bests = progress.curve.filter(
          (point, i) => point.best && point.value !== progress.curve[i - 1]?.value,
        );
        const text = bests.map((point) => `${Math.round(point.value)} at ${point.cpu_seconds} s`).join(", ");
        say(`training ${recipe}: ${progress.metric}`, text);
      });
    }
  },
};

try {
  for (const name of positionals.length > 0 ? positionals : Object.keys(benches)) {
    if (!Object.hasOwn(benches, name))
      throw new Error(`The benches are: ${Object.keys(benches).join(", ")}.`);
    await benches[name]();
  }
} finally {
  site.close();
  await browser.close();
}
