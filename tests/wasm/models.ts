// The shipped models, and the measure of agreement between two runtimes.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../program/program";

export const shipped = (name) => join(root, "models", `${name}.json`);
export const documentOf = (name) => JSON.parse(readFileSync(shipped(name), "utf8"));

/** How far two runtimes' Q-values may differ: a few float roundings, in sums taken in different orders. */
const tolerance = (value) => 1e-5 * Math.max(1, Math.abs(value));

/** The choices of `actual` whose values are missing from `expected`, or not within the tolerance of them. */
export function disagreements(actual, expected) {
  const key = (choice) => JSON.stringify(choice.placement ?? choice.action);
  const values = new Map(expected.map((choice) => [key(choice), choice.value]));
  return actual.filter(
    (choice) => !(Math.abs(choice.value - values.get(key(choice))) <= tolerance(choice.value)),
  );
}

/** A linear model, written by hand, that keeps the stack flat and lasts without looking ahead. */
export const tidyModel = {
  format: "afterstate-model",
  version: 1,
  game: "modern",
  encoder: "modern-linear",
  output: { meaning: "score" },
  play: { scoring: "plain", max_lines: 0 },
  network: {
    layers: [
      {
        inputs: 10,
        outputs: 1,
        activation: "linear",
        weights: [-4, -5, 0, -1, 0, -1, -0.3, 1, 2, -1].map((w) => [w]),
        biases: [0],
      },
    ],
  },
};
