// What each kind of model shows of itself, and the two games that are played by hand.
import { join } from "node:path";
import { expect, test } from "vitest";
import { at, report } from "../program/program";
import { shipped, tidyModel } from "../wasm/models";
import { linearGraph } from "./onnx-files";
import { phone, visits } from "./visitor";

const visit = visits();
const numbers = (texts) => texts.map((text) => Number(text.replace("−", "-").replace("exact ", "")));

test("mini shows each Q-value beside the exact one, and a foreign graph fills the board", async () => {
  const visitor = await visit("?model=mini&speed=0");
  await visitor.find(".q-bars strong");
  const learned = numbers(await visitor.texts(".q-bars strong"));
  const exact = numbers(await visitor.texts(".q-bars .note"));
  expect(exact).toHaveLength(4);
  for (const [column, value] of learned.entries()) expect(value).toBeCloseTo(exact[column], 0);
  await visitor.expectAccessible();

  // It prefers the column with the fewest cells, and takes one row at a time as PyTorch's default export does.
  const weight = (cell, column) => (cell % 4 === column ? -1 : 0);
  await visitor.dropFile("foreign.onnx", linearGraph({ inputs: 16, outputs: 4, weight, rows: 1 }));
  await visitor.find("summary", "Model card: foreign.onnx");
  await visitor.click("Step forward");
  await visitor.press(...Array(15).fill("ArrowRight"));
  await visitor.find(".ending", "Won");
  expect(await visitor.figure("Cells filled")).toBe(16);
});

test("mini is played by hand, and a full column ends the game", async () => {
  const visitor = await visit("?model=mini&mode=play", { viewport: phone });
  await visitor.click("Column 2");
  await visitor.press("Digit2", "Digit2", "Digit2");
  await visitor.find(".board", "Column heights: 0, 4, 0, 0");
  await visitor.expectAccessible();
  await visitor.press("Digit2");
  await visitor.find(".ending", "Illegal move");
  expect(await visitor.figure("Last reward")).toBe(-3);
});

test("keys shows five Q-values, three planes and both distributions from either file, and is played by hand", async () => {
  report("train", "keys", "--steps", 4000, "--set", "evaluation.count=1", "--out", "keys");
  const visitor = await visit("?model=bcts&seed=1&speed=0");
  await visitor.pickFile(at("keys/model.json"));
  await visitor.find(".q-keys li");
  const fromJson = await visitor.texts(".q-keys li");
  expect(fromJson).toHaveLength(5);
  await visitor.pickFile(at("keys/model.onnx"));
  await visitor.find("summary", "Model card: model.onnx");
  expect(await visitor.texts(".q-keys li")).toEqual(fromJson);

  await visitor.click("Step forward");
  await visitor.press(...Array(24).fill("ArrowRight"));
  await expect.poll(() => visitor.figure("Ticks")).toBe(25);
  const cells = await visitor.all(".planes .stack", (path) => path.getAttribute("d").split("M").length - 1);
  expect(cells).toEqual([4, 4, 4]);
  expect(await visitor.text(".histograms")).toMatch(
    /Keys pressed.*Anticlockwise.*Rewards at locks.*\d\.\d.*100%/,
  );
  await visitor.expectAccessible();

  await visitor.click("Play", ".modes button");
  await (await visitor.find(".hand")).focus();
  await visitor.press("ArrowLeft", "ArrowLeft", "ArrowLeft", "Escape");
  await expect.poll(() => visitor.shape(".falling")).toMatch(/^M0\.04 /);
});

test("a linear model's shares add up to the score of the move in view", async () => {
  const visitor = await visit("?model=bcts&seed=1&speed=0");
  await visitor.dropFile("tidy.json", JSON.stringify(tidyModel));
  await visitor.find("summary", "Model card: tidy.json");
  const weights = numbers(await visitor.texts(".features td:nth-of-type(2)"));
  expect(weights).toEqual(tidyModel.network.layers[0].weights.flat());

  const total = async () => numbers(await visitor.texts(".features td:last-child")).reduce((a, b) => a + b);
  await visitor.click("All");
  const values = numbers(await visitor.texts(".choice .value"));
  expect(await total()).toBeCloseTo(values[0], 1);
  expect(values[29]).toBeLessThan(values[0] - 1);
  await (await visitor.find(".choice", "30")).focus();
  await expect.poll(total).toBeCloseTo(values[29], 1);
  await visitor.expectAccessible();
});

test("a network's activations follow the game, and its curve marks changes of seed", async () => {
  const run = at("neural");
  const settings = ["population=20", "reseed_every=2", "evaluation.games=1", "fitness.max_pieces=50"];
  report(
    "train",
    "neural-original",
    "--steps",
    6,
    ...settings.flatMap((text) => ["--set", text]),
    "--out",
    run,
  );
  const visitor = await visit("?model=neural&seed=1&speed=0");
  await visitor.find(".activations");
  expect(await visitor.texts(".layer")).toEqual(["Input", "Layer 1", "Layer 2", "Layer 3"]);
  const firing = () => visitor.all(".layer .positive", (path) => path.getAttribute("d"));
  const before = await firing();
  await visitor.click("Step forward");
  await expect.poll(firing).not.toEqual(before);

  await visitor.pickFile(join(run, "model.json"));
  await visitor.click("Model card: model.json");
  await visitor.find(".seed-marks");
});

test("classic shows each drop's risk, lowest first", async () => {
  const visitor = await visit("?model=classic-20&seed=1&speed=0");
  await visitor.find(".choice");
  expect(await visitor.text(".intro")).toMatch(/chance.*dying/);
  const { choices } = report("inspect", shipped("classic-20"), "--q", "--seed", 1).q;
  const odds = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
  const shown = await visitor.texts(".choice .value");
  expect(shown).toEqual(choices.slice(0, 6).map(({ risk }) => `1 in ${odds.format(1 / risk)}`));
});
