// What a model's numbers mean, in plain words, and how they are printed.
import { count, decimal, odds } from "../draw/numbers";
import type { ModelInfo } from "../engine/types";

export interface Meaning {
  /** The heading over the numbers. */
  title: string;
  explanation: string;
  print(value: number): string;
}

function rewardsOf({ game, output: { rewards } }: ModelInfo): string {
  if (game === "mini") return "filling the board evenly, and loses for dropping into a full column";
  if (game === "keys") return "keeping the stack low and tidy";
  if (rewards && rewards.attack > 0) return "the garbage it sends to an opponent";
  if (rewards && (rewards.lines[1] ?? 0) < 0)
    return "clearing four lines at once, and loses for smaller clears";
  return "clearing lines";
}

export function meaningOf(info: ModelInfo): Meaning {
  const { meaning, discount } = info.output;
  if (meaning === "log_risk") {
    return {
      title: "Risk",
      explanation: `Each number is the chance, as the model sees it, of dying ${horizon(discount, "pieces")} after that move. Lowest wins.`,
      print: (value) => odds(Math.exp(-value)),
    };
  }
  if (meaning === "score") {
    return {
      title: "Score",
      explanation:
        "Each number is how much the model likes the board that a move leaves. It has no unit: only the order counts.",
      print: decimal,
    };
  }
  const tickUnit = Object(info.training?.recipe).discount_per_piece ? "pieces" : "ticks";
  const span = horizon(discount, info.game === "keys" ? tickUnit : "moves");
  return {
    title: "Q-value",
    explanation: `Each number is a Q-value: the reward it expects ${span} if it starts with that move. It is rewarded for ${rewardsOf(info)}.`,
    print: decimal,
  };
}

function horizon(discount: number, unit: string): string {
  return discount < 1 ? `over the next ${count(1 / (1 - discount))} or so ${unit}` : "from here on";
}
