// From the program to the page: files that people train, export, pick and drop.

import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { at, report, root, start } from "../program/program";
import { disagreements, documentOf, shipped } from "../wasm/models";
import { linearGraph, summingGraph } from "./onnx-files";
import { visits } from "./visitor";

const visit = visits();

test("a freshly trained model loads from both its files, agrees on four runtimes, and is played to the end", async () => {
  const run = at("run");
  report(
    "train",
    "marathon",
    "--steps",
    150_000,
    "--set",
    "evaluation.count=1",
    "--set",
    "play.width=4",
    "--out",
    run,
  );
  const nativeChoices = (file) => report("inspect", join(run, file), "--q", "--seed", 3).q.choices;
  const reference = nativeChoices("model.json");
  expect(reference.length).toBeGreaterThan(20);
  expect(disagreements(nativeChoices("model.onnx"), reference)).toEqual([]);

  const visitor = await visit("?seed=3&speed=0");
  await visitor.find(".choice");
  expect(visit.site.requests.filter((path) => /ort-wasm|onnx|arena|lab/.test(path))).toEqual([]);
  for (const [file, runtime] of [
    ["model.json", "the WebAssembly engine"],
    ["model.onnx", "ONNX Runtime Web"],
  ]) {
    await visitor.pickFile(join(run, file));
    await visitor.find("summary", `Model card: ${file} running in ${runtime}`);
    expect(await visitor.text(".choice:has(.rank) .value")).toContain(
      Math.abs(reference[0].value).toFixed(2),
    );
    const choices = await visitor.one("afterstate-lane", (view) => view.lane.frame.view.choices);
    expect(choices).toHaveLength(reference.length);
    expect(disagreements(choices, reference)).toEqual([]);
  }

  // The opponent is now the ONNX file.
  await visitor.click("Play");
  await visitor.click("Full strength");
  await visitor.click("Start");
  await visitor.find(".agent .board", "The agent: board after 2 pieces");
  while ((await visitor.one(".arena", (arena) => arena.dataset.phase)) !== "over")
    await visitor.press("Space");
  expect(await visitor.text(".curtain h2")).toBe("The agent wins");
});

test("a bad file gets a clear message, and the current model plays on", async () => {
  const good = readFileSync(shipped("marathon"));
  const edited = (changes) => JSON.stringify({ ...documentOf("marathon"), ...changes });
  const mini = { inputs: 16, outputs: 4, weight: () => 1 };
  const files = [
    ["cut.json", good.subarray(0, 5000), /cut off/],
    ["empty.json", "", /empty/],
    ["page.json", "<!doctype html><title>Not found</title>", /web page/],
    ["pointer.onnx", "version https://git-lfs.github.com/spec/v1\noid sha256:0\n", /Git LFS/],
    ["newer.json", edited({ version: 99 }), /version/],
    ["typo.json", edited({ encoder: "modern-sprase" }), /did you mean "modern-sparse"/],
    ["cut.onnx", linearGraph(mini).subarray(0, 200), /cut off/],
    ["external.onnx", linearGraph({ ...mini, external: true }), /external data/],
    ["shape.onnx", linearGraph({ ...mini, inputs: 17 }), /17 numbers in, 4 out.*fits no encoder/],
    ["batch.onnx", linearGraph({ ...mini, rows: 2 ** 30 }), /batch size above the limit/],
    ["nan.onnx", linearGraph({ ...mini, weight: () => Number.NaN }), /not a finite number/],
  ];
  const visitor = await visit("?model=marathon&speed=2");
  await visitor.find(".choice");
  for (const [name, contents, cause] of files) {
    await visitor.dropFile(name, contents);
    await visitor.find(".problem", `Could not open “${name}”`);
    expect(await visitor.text(".problem")).toMatch(cause);
  }
  expect(await visitor.text("summary")).toContain("Model card: marathon");
  const pieces = await visitor.figure("Pieces");
  await expect.poll(() => visitor.figure("Pieces")).toBeGreaterThan(pieces);
});

test("a graph that fits several encoders is asked about, and the library keeps the answer", async () => {
  const open = summingGraph(["batch", "width"]);
  writeFileSync(at("open.onnx"), open);
  const visitor = await visit("?model=mini&seed=3&speed=0");
  await visitor.find("summary", "Model card: mini");
  await visitor.dropFile("open.onnx", open);
  await visitor.find(".question", "“open.onnx” fits more than one encoder");
  expect(await visitor.texts(".question .row button")).toEqual(
    expect.arrayContaining(["modern-linear", "classic-dt"]),
  );
  expect(await visitor.text(".question")).not.toMatch(/sparse|mini/);
  await visitor.expectAccessible();
  await visitor.click("Dismiss");
  await expect.poll(() => visitor.texts(".question")).toEqual([]);
  expect(await visitor.text("summary")).toContain("Model card: mini");

  const { choices } = report("inspect", "open.onnx", "--encoder", "classic-dt", "--q", "--seed", 3).q;
  const shown = async () => {
    await visitor.find("summary", "Model card: open.onnx");
    return visitor.one("afterstate-lane", (view) => view.lane.frame.view.choices);
  };
  await visitor.dropFile("open.onnx", open);
  await visitor.click("classic-dt");
  expect(await shown()).toEqual(choices);
  await visitor.find("option", "open.onnx");
  await visitor.page.reload();
  await visitor.find("option", "open.onnx");
  await visitor.select("Model", "open.onnx");
  expect(await shown()).toEqual(choices);
});

test("a graph may fix its batch size and fold its input, and is valued as in the program", async () => {
  writeFileSync(at("folded.onnx"), summingGraph([7, 3, 3]));
  const visitor = await visit("?model=mini&seed=3&speed=0");
  await visitor.pickFile(at("folded.onnx"));
  await visitor.find("summary", "Model card: folded.onnx");
  expect(await visitor.one("afterstate-lane", (view) => view.lane.frame.view.choices)).toEqual(
    report("inspect", "folded.onnx", "--q", "--seed", 3).q.choices,
  );
});

test("the largest replay is checked away from the page's thread, and the model plays on", async () => {
  const countEngines = () => {
    const { instantiate } = WebAssembly;
    window.engines = 0;
    WebAssembly.instantiate = (...args) => {
      window.engines++;
      return instantiate(...args);
    };
  };
  const replay = JSON.parse(gunzipSync(readFileSync(join(root, "tests/files/version-1/replay.json.gz"))));
  const hostile = {
    ...replay,
    duration_ms: 86_400_000,
    inputs: Array.from({ length: 2e6 }, (_, i) => 6 + (i % 2)),
  };
  writeFileSync(at("long.json"), JSON.stringify(hostile));
  const visitor = await visit("?model=bcts&speed=0", { before: [countEngines] });
  await visitor.find(".choice");
  await visitor.pickFile(at("long.json"));
  await visitor.click("Step forward");
  await expect.poll(() => visitor.figure("Pieces")).toBe(1);
  await expect.poll(() => visitor.text(".problem")).toMatch(/“long.json”.*but the replay claims/);
  expect(await visitor.page.evaluate(() => window.engines)).toBe(0);
});

test("a graph that hangs is stopped, and the page carries on meanwhile", async () => {
  // The page's patience is a timer of 20 seconds. The test runs it out instead of waiting.
  const impatient = () => {
    const [set, clear] = [setTimeout, clearTimeout];
    window.patience = new Map();
    window.setTimeout = (act, ms) => {
      const id = set(act, ms);
      if (ms === 20_000) window.patience.set(id, act);
      return id;
    };
    window.clearTimeout = (id) => {
      window.patience.delete(id);
      clear(id);
    };
  };
  const visitor = await visit("?model=bcts&speed=0", { before: [impatient] });
  await visitor.find(".choice");
  await visitor.dropFile("loop.onnx", linearGraph({ inputs: 16, outputs: 4, weight: () => 1, hangs: true }));
  await expect.poll(() => visitor.page.evaluate(() => window.patience.size)).toBe(1);
  await visitor.click("Step forward");
  await expect.poll(() => visitor.figure("Pieces")).toBe(1);
  await visitor.page.evaluate(() => [...window.patience.values()][0]());
  await expect.poll(() => visitor.text(".problem")).toMatch(/“loop.onnx”.*no answer in 20 seconds/);
  expect(await visitor.text("summary")).toContain("Model card: bcts");
});

test("a wrong name or address says so, and the usual model takes over", async () => {
  const visitor = await visit("?model=verses&speed=0");
  await visitor.find("summary", "Model card: versus");
  expect(await visitor.text(".problem")).toMatch(/“verses”.*There are: .*versus/);
  await visitor.page.evaluate(() =>
    document.querySelector("afterstate-demo").setAttribute("model", "gone.json"),
  );
  await expect.poll(() => visitor.text(".problem")).toMatch(/gone\.json.*HTTP 404/);
});

test("a download with no end is stopped at the limit", async ({ onTestFinished }) => {
  const spaces = Buffer.alloc(2 ** 20, " ");
  const server = createServer((_, response) => {
    response.writeHead(200, { "access-control-allow-origin": "*" });
    response.on("drain", () => response.write(spaces)).write(spaces);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const visitor = await visit(`?speed=0&model=http://127.0.0.1:${server.address().port}/endless.json`);
  await expect.poll(() => visitor.text(".problem")).toMatch(/“endless.json”.*limit of 64 MB/);
});

test("a file's words stay text, and an odd record of training does no harm", async () => {
  const markup = "<img src=x onerror=alert(1)>";
  const training = {
    curve: [null, { steps: "x" }, 7],
    held_out: { games: markup, intervals: 3 },
    recipe: { note: markup },
  };
  const visitor = await visit("?speed=0");
  await visitor.dropFile(
    "odd.JSON",
    JSON.stringify({ ...documentOf("marathon"), description: markup, training }),
  );
  await visitor.click("Model card: odd.JSON");
  await visitor.find(".plot canvas");
  expect(await visitor.text(".dossier")).toContain(markup);
  expect(await visitor.texts(".dossier img")).toEqual([]);
});

test("`afterstate watch` serves the page with a file loaded", async () => {
  const file = at("mine.onnx");
  report("convert", shipped("marathon"), file);
  const visitor = await visit(`${await start("watch", file, "--port", 0).nextLine()}&speed=0`);
  await visitor.find("summary", "Model card: model.onnx running in ONNX Runtime Web");
  expect(await visitor.texts(".choice")).toHaveLength(6);
});
