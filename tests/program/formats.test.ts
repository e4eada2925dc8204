// Files of every format version must open for ever. Add samples for a new version; never change the old ones.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gunzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { at, readJson, refusal, report, root } from "./program.ts";

describe("version 1", () => {
  function sample(name, as = name) {
    mkdirSync(dirname(at(as)), { recursive: true });
    writeFileSync(at(as), gunzipSync(readFileSync(join(root, `tests/files/version-1/${name}.gz`))));
    return as;
  }

  test.each([
    ["sparse.json", 3.1368015],
    ["sparse.onnx", 3.1368015],
    ["dense.json", -3.036149],
    ["dense.onnx", -3.036149],
  ])("the model %s gives the values that it did", (name, best) => {
    expect(report("inspect", sample(name), "--q", "--previews", 0).q.choices[0].value).toBeCloseTo(best, 4);
    report("convert", name, "converted.json");
  });

  test.each(["marathon", "classic", "linear", "mini", "keys"])("a %s run goes on to its end", (name) => {
    sample(`${name}.checkpoint.cbor`, `${name}/checkpoint.cbor`);
    const { steps } = report("train", name, "--out", name, "--resume");
    const { recipe, curve } = readJson(`${name}/model.json`).training;
    expect(steps).toBeGreaterThanOrEqual(recipe.steps);
    expect(recipe.evaluation.play.max_pieces).toBe(3);
    expect(curve.length).toBeGreaterThan(1);
  });

  test.each([
    ["dense.json", "inspect", "--q"],
    ["replay.json", "verify"],
    ["recipe.json", "train"],
  ])("%s reads the same after an editor has saved it", (name, command, ...options) => {
    const reversed = (_, value) =>
      value?.constructor === Object ? Object.fromEntries(Object.entries(value).toReversed()) : value;
    const resaved = JSON.stringify(readJson(sample(name, `first-${name}`)), reversed, "\t").replaceAll(
      "\n",
      "\r\n",
    );
    writeFileSync(at(`second-${name.toUpperCase()}`), `\uFEFF${resaved}`);
    const result = (file) => ({ ...report(command, file, ...options), file: 0, model: 0, cpu_seconds: 0 });
    expect(result(`second-${name.toUpperCase()}`)).toEqual(result(`first-${name}`));
  });

  test("a checkpoint that is cut off, damaged or newer is refused and left as it is", () => {
    const path = at(sample("linear.checkpoint.cbor", "bad/checkpoint.cbor"));
    const whole = readFileSync(path);
    const newer = Buffer.from(whole);
    newer[whole.indexOf("version") + "version".length] = 2;
    for (const [bytes, cause] of [
      [whole.subarray(0, 900), "cut off"],
      [newer, "update Afterstate"],
      // Lists in lists, text in parts within parts, and a list that claims 2^63 items.
      [Buffer.alloc(1e6, 0x81), "nested"],
      [Buffer.alloc(1e6, 0x7f), "damaged"],
      [Buffer.from("9b8000000000000000", "hex"), "cut off"],
    ]) {
      writeFileSync(path, bytes);
      expect(refusal("train", "linear", "--out", "bad", "--resume")).toContain(cause);
      expect(readFileSync(path).equals(bytes)).toBe(true);
    }
  });

  test("the recipe trains", () => {
    expect(report("train", sample("recipe.json")).steps).toBe(200);
  });

  test("the replay leads to its result", () => {
    expect(report("verify", sample("replay.json"))).toMatchObject({
      verified: true,
      player_2: { pieces: 8 },
    });
  });
});

test("a network from PyTorch, with none of our metadata, plays mini", () => {
  const result = report("eval", join(root, "tests/files/mini-pytorch.onnx"));
  expect(result).toMatchObject({ game: "mini", wins: 624, illegal_moves: 0 });
});
