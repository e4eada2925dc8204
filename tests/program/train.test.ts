import { existsSync, mkdirSync, readdirSync, readFileSync, rmdirSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { at, readJson, refusal, report, run, start } from "./program.ts";

const quick = ["evaluation.count=8", "evaluation.games=1", "evaluation.play.max_lines=8", "games=64"];
const train = (out, steps) => [
  "train",
  "marathon",
  "--out",
  out,
  "--steps",
  steps,
  ...quick.flatMap((s) => ["--set", s]),
];
const network = (out) => JSON.stringify(readJson(`${out}/model.json`).network);

test("training writes both models, a log and a checkpoint, the same on any number of cores", () => {
  expect(report(...train("one", 20000), "--threads", 1, "--seed", 5).steps).toBeGreaterThanOrEqual(20000);
  expect(readdirSync(at("one")).sort()).toEqual(["checkpoint.cbor", "log.jsonl", "model.json", "model.onnx"]);
  const { training } = readJson("one/model.json");
  expect(training).toMatchObject({ seed: 5, recipe: { games: 64 }, held_out: { games: 1 } });
  const log = readFileSync(at("one/log.jsonl"), "utf8").trim().split("\n");
  expect(log.map((line) => JSON.parse(line))).toEqual(training.curve);
  expect(report("inspect", "one/model.onnx").training).toEqual(training);

  report(...train("all", 20000), "--seed", 5);
  expect(network("all") === network("one")).toBe(true);
  report(...train("other", 20000), "--seed", 6);
  expect(network("other") === network("one")).toBe(false);
});

test("a run that is interrupted, or killed, resumes to the weights of an unbroken one", async () => {
  const steps = 200000;
  report(...train("unbroken", steps));
  for (const signal of ["SIGINT", "SIGKILL"]) {
    const { child, exited } = start(...train(signal, steps));
    await new Promise((resolve) => child.stderr.once("data", resolve));
    child.kill("SIGSTOP");
    expect(refusal(...train(signal, steps), "--resume")).toContain("another run is using");
    child.kill(signal);
    child.kill("SIGCONT");
    expect(await exited).toEqual(signal === "SIGINT" ? [130, null] : [null, signal]);
    report(...train(signal, steps), "--resume");
    expect(network(signal) === network("unbroken")).toBe(true);
  }
}, 120_000);

test("a folder that holds a run is never overwritten", () => {
  report(...train("kept", 100));
  const before = network("kept");
  expect(refusal(...train("kept", 100))).toContain("add --resume");
  expect(refusal(...train("kept", 200), "--resume")).toContain("other settings");
  expect(refusal("train", "versus", "--out", "kept", "--resume")).toContain("another recipe");

  // A write that fails leaves every file whole.
  mkdirSync(at("kept/checkpoint.cbor.part"));
  expect(refusal(...train("kept", 100), "--resume")).toContain("cannot write");
  rmdirSync(at("kept/checkpoint.cbor.part"));
  report(...train("kept", 100), "--resume");
  expect(network("kept") === before).toBe(true);
});

test("a mistake in a recipe leaves nothing behind", () => {
  expect(refusal("train", "marathon", "--out", "none", "--set", "lanse=64")).toContain(
    'did you mean "lanes"?',
  );
  expect(refusal("train", "marathon", "--out", "none", "--from", "dt-10")).toContain("classic-dt");
  expect(refusal("train", "mini", "--out", "none", "--set", "hidden=[4096,4096,4096,4096]")).toContain(
    "32 million weights",
  );
  expect(existsSync(at("none"))).toBe(false);
});

test("the recipe that a model records trains it again, from a file", () => {
  report(...train("first", 3000));
  writeFileSync(at("mine.json"), `\uFEFF${JSON.stringify(readJson("first/model.json").training.recipe)}\r\n`);
  expect(run("train", "mine.json", "--out", "again").status).toBe(0);
  expect(network("again") === network("first")).toBe(true);
});
