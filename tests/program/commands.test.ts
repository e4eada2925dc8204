import { readFileSync, truncateSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { linearGraph, summingGraph } from "../browser/onnx-files.ts";
import { at, readJson, refusal, report, root, run, start } from "./program.ts";

test("every command explains itself, and a mistyped one is corrected", () => {
  for (const command of [
    "train",
    "eval",
    "match",
    "tbp",
    "watch",
    "convert",
    "inspect",
    "verify",
    "perft",
    "bench",
  ]) {
    expect(run("--help").stdout).toContain(command);
    expect(run(command, "--help").stdout).toContain(`Example: afterstate ${command}`);
  }
  expect(refusal("evl")).toContain('did you mean "eval"?');
  expect(refusal("eval", "versus", "--games", "0")).toContain("--games");
  expect(refusal("eval", "versus", "--seed", "-1")).toContain("--seed");
  expect(refusal("eval", "versus", "--scoring", "plane")).toContain('did you mean "plain"?');
  expect(refusal("eval", "versos")).toContain('did you mean "versus"?');
  expect(refusal("eval", "gone.json")).toContain("cannot read gone.json");
});

test("perft prints the count, on an empty board or one from a file", () => {
  expect(run("perft", "IOLJS").stdout).toBe("3497187\n");
  expect(report("perft", "ttt").count).toBe(42348);
  writeFileSync(at("roof.txt"), "\uFEFF########..\r\n..........\r\n..........\r\n");
  // Eight places on the roof, and nine under it.
  expect(run("perft", "O", "--board", "roof.txt").stdout).toBe("17\n");
  writeFileSync(at("bad.txt"), "#########");
  expect(refusal("perft", "O", "--board", "bad.txt")).toContain("bad.txt: row 1");
  expect(refusal("perft", "IOX")).toContain("letter 3");
});

test("eval reports the same games on any number of cores, with intervals", () => {
  const args = ["eval", "marathon", "--games", 3, "--max-pieces", 60, "--width", 2];
  const { cpu_seconds, ...one } = report(...args, "--threads", 1);
  expect(report(...args)).toMatchObject(one);
  expect(cpu_seconds).toBeGreaterThan(0);
  expect(one).toMatchObject({ games: 3, deaths: 0, pieces: 180 });
  expect(one.intervals.mean_score[0]).toBeLessThan(one.mean_score);
  expect(one.intervals.mean_score[1]).toBeGreaterThan(one.mean_score);
  expect(report(...args, "--seed", 9).nodes).not.toBe(one.nodes);
  expect(run(...args).stdout).toMatch(/attack per piece .*\(95%: /);
});

describe.each(["versus", "dt-10", "mini"])("%s as ONNX", (name) => {
  test("converts back without loss, and has the same Q-values in ONNX Runtime", () => {
    report("convert", name, `${name}.ONNX`);
    report("convert", `${name}.ONNX`, "back.json");
    expect(readFileSync(at("back.json")).equals(readFileSync(join(root, `models/${name}.json`)))).toBe(true);

    const inspected = (model) => report("inspect", model, "--q", "--seed", 3, "--previews", 0);
    const [engine, onnx] = [inspected(name), inspected(`${name}.ONNX`)];
    expect([engine.runtime, onnx.runtime]).toEqual(["engine", "ONNX Runtime"]);
    expect(onnx.q.choices).toHaveLength(engine.q.choices.length);
    for (const [rank, choice] of engine.q.choices.entries()) {
      expect(Math.abs(onnx.q.choices[rank].value - choice.value)).toBeLessThan(1e-4);
    }
  });
});

test("a bad model file is refused by its cause", () => {
  report("convert", "marathon", "whole.onnx");
  writeFileSync(at("cut.onnx"), readFileSync(at("whole.onnx")).subarray(0, 5000));
  expect(refusal("inspect", "cut.onnx")).toContain("cut.onnx: this is not an ONNX file, or it is cut off");
  writeFileSync(at("page.onnx"), "<!doctype html><title>404</title>");
  expect(refusal("inspect", "page.onnx")).toContain("web page");
  const mini = { inputs: 16, outputs: 4, weight: () => 1 };
  for (const [graph, cause] of [
    [linearGraph({ ...mini, external: true }), "external data"],
    [linearGraph({ ...mini, inputs: 17 }), "fits no encoder"],
    [linearGraph({ ...mini, rows: 2 ** 30 }), "batch size above the limit"],
    [linearGraph({ ...mini, weight: () => Number.NaN }), "not a finite number"],
  ]) {
    writeFileSync(at("odd.onnx"), graph);
    expect(refusal("inspect", "odd.onnx", "--q")).toContain(cause);
  }
  writeFileSync(at("huge.json"), "");
  truncateSync(at("huge.json"), 2 ** 30);
  expect(refusal("inspect", "huge.json")).toContain("over the limit of 256 MB");
  expect(refusal("convert", "marathon", "out.bin")).toContain(".json or .onnx");
  expect(refusal("tbp", "dt-10")).toContain("plays classic");
});

test("a graph that fits several encoders needs --encoder, and then plays as the same weights do in the engine", () => {
  writeFileSync(at("open.onnx"), summingGraph(["batch", "width"]));
  expect(refusal("eval", "open.onnx")).toMatch(
    /fits several encoders; give --encoder.*modern-linear.*classic-dt/,
  );
  expect(refusal("eval", "open.onnx", "--encoder", "mini-cells")).toContain(
    "does not fit the encoder mini-cells",
  );

  report("convert", "dt-10", "sum.json");
  const model = readJson("sum.json");
  Object.assign(model.network.layers[0], { weights: Array(9).fill([-1]), biases: [0] });
  writeFileSync(at("sum.json"), JSON.stringify(model));
  writeFileSync(at("folded.onnx"), summingGraph([7, 3, 3]));
  const choices = (...args) => report("inspect", ...args, "--q", "--moves", 3).q.choices;
  expect(choices("open.onnx", "--encoder", "classic-dt")).toEqual(choices("sum.json"));
  expect(choices("folded.onnx")).toEqual(choices("sum.json"));
});

test("a model's text cannot drive the terminal", () => {
  report("convert", "dt-10", "named.json");
  writeFileSync(at("named.json"), JSON.stringify({ ...readJson("named.json"), name: "a\u001b[2J\u009b1mb" }));
  expect(run("inspect", "named.json").stdout).toContain("a [2J 1mb");
});

test("watch serves the page and the model on loopback, and nothing else", async () => {
  report("convert", "dt-10", "shown.json");
  writeFileSync(at("secret.txt"), "secret");
  const address = new URL(await start("watch", "shown.json").nextLine());
  expect(address.hostname).toBe("127.0.0.1");
  expect(await (await fetch(address)).text()).toContain("<html");
  const model = await fetch(new URL(address.searchParams.get("model"), address));
  expect((await model.json()).name).toBe("dt-10");

  const status = (path, headers = {}) =>
    new Promise((resolve) => {
      get({ host: address.hostname, port: address.port, path, headers }, (reply) =>
        resolve(reply.resume().statusCode),
      );
    });
  expect(await status("/local/secret.txt")).toBe(404);
  expect(await status("/../package.json")).toBe(404);
  expect(await status("/", { Host: "elsewhere.example" })).toBe(403);
  expect(refusal("watch", "shown.json", "--port", address.port)).toContain("cannot listen");
});
