// The element in other people's pages, and what visitors take away from it.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";

import { build } from "vite";
import { expect, onTestFinished, test } from "vitest";
import { at, report, root } from "../program/program";
import { shipped, tidyModel } from "../wasm/models";
import { manualClock } from "./clock";
import { serve } from "./site";
import { keepDownloads, visits } from "./visitor";

const visit = visits();

/** Another origin, for the length of the test. */
async function elsewhere(...args) {
  const server = await serve(...args);
  onTestFinished(server.close);
  return server;
}

/** Counts workers and keeps the element's events. */
function spy() {
  window.workers = new Set();
  window.Worker = class extends Worker {
    constructor(...args) {
      super(...args);
      window.workers.add(this);
    }
    terminate() {
      window.workers.delete(this);
      super.terminate();
    }
  };
  window.events = [];
  for (const type of ["load", "move", "error"]) {
    addEventListener(`afterstate-${type}`, ({ target, detail }) =>
      window.events.push({ type, id: target.id, ...detail }),
    );
  }
}

test("two elements play on another origin under the documented policy, rest out of view, and free their workers", async () => {
  const { origin, address, requests } = visit.site;
  const documented = /^Content-Security-Policy: (.*)$/m.exec(
    readFileSync(`${root}/docs/embedding.md`, "utf8"),
  )[1];
  const policy = documented.replaceAll("https://example.org", origin);
  const blog = await elsewhere(
    () => `<!doctype html><meta http-equiv="content-security-policy" content="${policy}">
      <script type="module" src="${address}afterstate.js"></script>
      <afterstate-demo id="a" model="dt-10" seed="1" speed="10" panels="options"></afterstate-demo>
      ${"<br>".repeat(200)}
      <afterstate-demo id="b" model="mini" speed="0"></afterstate-demo>`,
  );
  const visitor = await visit(blog.origin, { before: [spy] });
  const { page } = visitor;
  const latest = (id) => page.evaluate((id) => window.events.findLast((event) => event.id === id), id);
  await expect.poll(async () => (await latest("a"))?.move).toBeGreaterThan(1);
  expect(await visitor.all(".bar, .mind, .record", (panel) => panel.checkVisibility())).toEqual([
    false,
    true,
    false,
  ]);
  expect(requests.filter((path) => path.includes("mini"))).toEqual([]);

  await page.keyboard.press("End");
  await expect.poll(() => latest("b")).toMatchObject({ type: "move", move: 0 });
  const resting = (await latest("a")).move;
  await page.evaluate(() => document.getElementById("b").step(16));
  await expect.poll(() => latest("b")).toMatchObject({ move: 16, over: true });
  const onnx = `${address}assets/${readdirSync(`${root}/dist/assets`).find((name) => /^mini-.{8}\.onnx$/.test(name))}`;
  await page.evaluate((model) => Object.assign(document.getElementById("b"), { model }), onnx);
  await expect.poll(() => latest("b")).toMatchObject({ type: "move", move: 0 });
  expect((await latest("a")).move).toBe(resting);

  await page.evaluate(() => Object.assign(document.getElementById("b"), { panels: "bra" }));
  expect((await latest("b")).message).toMatch(/no panel “bra”.*bar/);
  expect(await page.evaluate(() => window.workers.size)).toBe(2);
  await page.evaluate(() => document.body.replaceChildren());
  await expect.poll(() => page.evaluate(() => window.workers.size)).toBe(0);
});

test("an HTML page in place of the engine gives a readable error", async () => {
  const broken = await elsewhere((path) => (path.endsWith(".wasm") ? "<!doctype html>Not found" : undefined));
  const visitor = await visit(broken.address);
  await expect.poll(() => visitor.text(".problem")).toMatch(/engine-.*\.wasm is not WebAssembly.*HTML page/);
});

test("the link and the script snippet bring back the position, and both of a model's files download", async () => {
  const visitor = await visit("?model=neural&seed=6&speed=0", { before: [keepDownloads] });
  await visitor.click("Step forward");
  await visitor.press("ArrowRight", "ArrowRight");
  await expect.poll(() => visitor.figure("Pieces")).toBe(3);
  const picture = async (viewer) => [await viewer.shape(".stage .stack"), await viewer.texts(".choice")];
  const shared = await picture(visitor);
  await visitor.click("Share or embed");
  await visitor.click("Download JSON");
  await visitor.click("Download ONNX");
  expect(await visitor.download("neural.json")).toEqual(readFileSync(shipped("neural")));
  writeFileSync(at("neural.onnx"), await visitor.download("neural.onnx"));
  expect(report("inspect", "neural.onnx")).toMatchObject({ name: "neural", runtime: "ONNX Runtime" });
  await visitor.expectAccessible();

  const [link, script, iframe] = await visitor.all(".snippet textarea", (box) => box.value);
  expect(iframe).toContain(`src="${link.replaceAll("&", "&amp;")}"`);
  for (const address of [link, (await elsewhere(() => `<!doctype html>${script}`)).origin]) {
    await visitor.page.goto(address);
    await expect.poll(() => picture(visitor)).toEqual(shared);
  }
});

test("a visitor's models stay in their library, and a namesake replaces none", async () => {
  const visitor = await visit("?model=bcts&speed=0");
  const own = async () =>
    (await visitor.texts(".tools option")).filter((label) => label.startsWith("model.json"));
  await visitor.dropFile("model.json", JSON.stringify({ ...tidyModel, description: "The first" }));
  await expect.poll(own).toEqual(["model.json"]);
  await visitor.dropFile("model.json", JSON.stringify(tidyModel));
  await expect.poll(own).toEqual(["model.json", "model.json (2)"]);

  await visitor.page.reload();
  await expect.poll(own).toHaveLength(2);
  await visitor.select("Model", "model.json");
  await visitor.click("Model card: model.json");
  await expect.poll(() => visitor.text(".dossier")).toContain("The first");
  await visitor.click("Share or embed");
  await visitor.click("Remove it");
  await expect.poll(own).toEqual(["model.json (2)"]);
});

test("a finished game saves as a replay that the program verifies and the page plays back", async () => {
  const visitor = await visit("?mode=play&model=neural&seed=9", { before: [manualClock, keepDownloads] });
  await visitor.click("Expert");
  await visitor.click("Start");
  await visitor.wait(1850);
  while ((await visitor.one(".arena", (arena) => arena.dataset.phase)) !== "over") {
    await visitor.wait(200, 10);
    await visitor.press("ArrowUp", "Space");
  }
  const stacks = () => visitor.all(".seat .stack", (path) => path.getAttribute("d"));
  const final = await stacks();
  await visitor.click("Save replay");
  const replay = await visitor.download("afterstate-9.replay.json");
  writeFileSync(at("game.json"), replay);
  report("verify", "game.json");

  const forged = JSON.parse(replay);
  forged.players[0].result.score += 1;
  await visitor.dropFile("forged.json", JSON.stringify(forged));
  await visitor.find(".problem", "Could not open “forged.json”");
  await visitor.dropFile("game.json", replay);
  await visitor.find("[aria-label=Time]");
  expect(await stacks()).not.toEqual(final);
  await visitor.wait(forged.duration_ms + 200, 20);
  expect(await stacks()).toEqual(final);
});

test("the packed package works in a Vite app, with its ONNX runtime and its learners", async () => {
  const installed = at("app/node_modules/afterstate");
  mkdirSync(installed, { recursive: true });
  // The build that npm would run first has been done, so the package is taken from a copy without its scripts.
  const { scripts: _, ...manifest } = JSON.parse(readFileSync(`${root}/package.json`, "utf8"));
  mkdirSync(at("source"));
  writeFileSync(at("source/package.json"), JSON.stringify(manifest));
  cpSync(`${root}/dist`, at("source/dist"), { recursive: true });
  const archive = execFileSync("npm", ["pack", "--silent"], { cwd: at("source"), encoding: "utf8" }).trim();
  execFileSync("tar", ["-xzf", at(`source/${archive}`), "--strip-components=1", "-C", installed]);
  expect(readFileSync(`${installed}/${manifest.exports["."].types}`, "utf8")).toContain(
    "AfterstateDemoElement",
  );

  const page = `<script type="module">import "afterstate";</script><afterstate-demo model="mini"></afterstate-demo>`;
  writeFileSync(at("app/index.html"), page);
  await build({ root: at("app"), base: "./", configFile: false, logLevel: "error" });
  const visitor = await visit((await elsewhere(undefined, at("app/dist"))).address);
  await visitor.find(".q-bars strong");
  await visitor.pickFile(`${root}/tests/files/mini-pytorch.onnx`);
  await visitor.find("summary", "Model card: mini-pytorch.onnx running in ONNX Runtime Web");
  await visitor.click("Train");
  await visitor.find("button", "Start training");
});

test("the example post runs", async () => {
  const { page } = await visit("example.html");
  await page.waitForFunction(() => document.getElementById("first").shadowRoot?.querySelector(".choice"));
  await page.evaluate(() => document.getElementById("first").step(25));
  await expect.poll(() => page.$eval("output", (output) => Number(output.value))).toBeGreaterThan(0);
});
