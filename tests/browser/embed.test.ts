// The element in other people's pages, and what visitors take away from it.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";

import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { at, report, root } from "../program/program";
import { documentOf, tidyModel } from "../wasm/models";
import { manualClock } from "./clock";

import { elsewhere, keepDownloads, Visitor, visits } from "./visitor";

const visit = visits();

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
  for (const type of ["load", "move", "result", "error"]) {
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

const post = (body) => elsewhere(() => `<!doctype html><link rel="icon" href="data:,">${body}`);
const scriptTag = (site) => `<script type="module" src="${site.address}afterstate.js"></script>`;

test("the default embed fetches at most 600 KB gzipped, under hashed names, and only from its own site", async () => {
  const site = await elsewhere();
  const visitor = await visit("about:blank");
  const origins = new Set();
  visitor.page.on("request", (request) => origins.add(new URL(request.url()).origin));
  const blog = await post(`${scriptTag(site)}<afterstate-demo></afterstate-demo>`);
  await visitor.page.goto(blog.origin);
  await expect.poll(() => visitor.figure("Pieces")).toBeGreaterThan(1);

  const files = [...new Set(site.requests)].map((path) => path.slice(new URL(site.address).pathname.length));
  const sizes = files.map((file) => gzipSync(readFileSync(`${root}/dist/${file}`)).length);
  expect(sizes.reduce((a, b) => a + b)).toBeLessThanOrEqual(600_000);
  expect(files.filter((file) => !/^assets\/.+-[\w-]{8}\.\w+$/.test(file))).toEqual(["afterstate.js"]);
  expect(files.filter((file) => /tbp|bot-|arena|lab-|onnx/.test(file))).toEqual([]);
  origins.delete("null"); // The post's own icon.
  expect(origins).toEqual(new Set([blog.origin, site.origin]));
});

test("the element fits its container, keeps its styles to itself, and leaves the page its keys", async () => {
  const blog = await post(`${scriptTag(visit.site)}
    <style>body { font: italic 30px/3 serif; text-transform: uppercase; white-space: pre } .choice { display: none }</style>
    <div style="width: 340px"><afterstate-demo model="linear" speed="0" theme="dark"></afterstate-demo></div>
    <p class="card" style="height: 400vh"></p>`);
  const visitor = await visit(blog.origin);
  const { page } = visitor;
  await visitor.find(".choice");
  expect(await visitor.one(".app", (app) => [app.offsetWidth, app.scrollWidth])).toEqual([340, 340]);
  const look = (element) => {
    const { display, fontStyle, textTransform, whiteSpace, colorScheme } = getComputedStyle(element);
    return [display, fontStyle, textTransform, whiteSpace, colorScheme].join();
  };
  expect(await visitor.one(".choice", (row) => getComputedStyle(row).display)).toBe("grid");
  expect(await visitor.one(".intro p", look)).toBe("block,normal,none,normal,dark");
  expect(await page.$eval(".card", (card) => getComputedStyle(card).borderTopWidth)).toBe("0px");

  await page.$eval("afterstate-demo", (demo) => demo.setAttribute("mode", "play"));
  await visitor.find("button", "Start");
  expect(await page.evaluate(() => [document.activeElement.localName, scrollY])).toEqual(["body", 0]);
  await visitor.press("ArrowDown");
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(0);
});

test("an address cannot break out of the snippets", async () => {
  const host = await elsewhere((path) => (path === "/m.json" ? JSON.stringify(tidyModel) : undefined));
  const model = `${host.origin}/m.json?a=1&quot;b`;
  const theme = '"><img src=x>';
  const visitor = await visit(`?${new URLSearchParams({ model, theme, speed: 0 })}`);
  await visitor.find(".choice");
  await visitor.click("Share or embed");
  await visitor.find(".snippet");
  const [, ...snippets] = await visitor.all(".snippet textarea", (box) => box.value);
  const elements = await visitor.page.evaluate((markup) => {
    const { body } = new DOMParser().parseFromString(`<body>${markup}`, "text/html");
    return [...body.querySelectorAll("*")].map((tag) => [
      tag.localName,
      tag.getAttribute("model"),
      tag.getAttribute("theme"),
    ]);
  }, snippets.join(""));
  expect(elements).toEqual([
    ["script", null, null],
    ["afterstate-demo", model, theme],
    ["iframe", null, null],
  ]);
});

test("an HTML page in place of the engine gives a readable error", async () => {
  const broken = await elsewhere((path) => (path.endsWith(".wasm") ? "<!doctype html>Not found" : undefined));
  const visitor = await visit(broken.address);
  await expect.poll(() => visitor.text(".problem")).toMatch(/engine-.*\.wasm is not WebAssembly.*HTML page/);
});

test("the link and both snippets bring back the position, and both of a model's files download", async () => {
  const visitor = await visit("?model=neural&seed=6&speed=0", { before: [keepDownloads] });
  await visitor.click("Step forward");
  await visitor.press("ArrowRight", "ArrowRight");
  await expect.poll(() => visitor.figure("Pieces")).toBe(3);
  const picture = async (viewer) => [await viewer.shape(".stage .stack"), await viewer.texts(".choice")];
  const shared = await picture(visitor);
  await visitor.click("Share or embed");
  await visitor.click("Download JSON");
  await visitor.click("Download ONNX");
  expect(JSON.parse(await visitor.download("neural.json"))).toEqual(documentOf("neural"));
  writeFileSync(at("neural.onnx"), await visitor.download("neural.onnx"));
  expect(report("inspect", "neural.onnx")).toMatchObject({ name: "neural", runtime: "ONNX Runtime" });
  await visitor.expectAccessible();

  const [link, script, iframe] = await visitor.all(".snippet textarea", (box) => box.value);
  expect(iframe).toContain(`src="${link.replaceAll("&", "&amp;")}"`);
  for (const address of [link, (await elsewhere(() => `<!doctype html>${script}`)).origin]) {
    await visitor.page.goto(address);
    await expect.poll(() => picture(visitor)).toEqual(shared);
  }
  await visitor.page.goto((await post(iframe)).origin);
  const frame = await visitor.page.waitForFrame((frame) => frame.url().startsWith(visit.site.address));
  await expect.poll(() => picture(new Visitor(visitor.page, frame))).toEqual(shared);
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
  const visitor = await visit("?mode=play&model=neural&seed=9", {
    before: [manualClock, keepDownloads, spy],
  });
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
  const { lines, score } = report("verify", "game.json").player_1;
  expect(await visitor.page.evaluate(() => window.events.at(-1))).toMatchObject({
    type: "result",
    won: false,
    lines,
    score,
  });

  const forged = JSON.parse(replay);
  forged.players[0].result.score += 1;
  await visitor.dropFile("forged.json", JSON.stringify(forged));
  await visitor.find(".problem", "Could not open “forged.json”");
  await visitor.dropFile("game.json", replay);
  await visitor.find("[aria-label=Time]");
  expect(await stacks()).not.toEqual(final);
  await visitor.wait(forged.duration_ms + 200, 20);
  await expect.poll(stacks).toEqual(final);
  await visitor.click("Resume");
  await expect.poll(stacks).not.toEqual(final);

  await visitor.page.evaluate(() => document.body.replaceChildren());
  await expect.poll(() => visitor.page.evaluate(() => window.workers.size)).toBe(0);
});

test("the example post runs", async () => {
  const { page } = await visit("example.html");
  await page.waitForFunction(() => document.getElementById("first").shadowRoot?.querySelector(".choice"));
  await page.evaluate(() => document.getElementById("first").step(25));
  await expect.poll(() => page.$eval("output", (output) => Number(output.value))).toBeGreaterThan(0);
});
