import type { Choice } from "../engine/types";

/**
 * A shade from 1 down towards 0 for each choice, best first. Values come in any unit, so the scale is set by how
 * far a typical choice falls short of the best.
 */
export function shades(choices: readonly Choice[]): number[] {
  const gaps = choices.map((choice) => Math.abs(choice.value - (choices[0]?.value ?? 0)));
  const gapAt = (share: number) => gaps[Math.floor(gaps.length * share)] ?? 0;
  const typical = Math.max(gapAt(0.25), gapAt(0.5) / 2) || gaps.at(-1) || 1;
  return gaps.map((gap) => 2 ** (-gap / typical));
}

export const shadeStyle = (shade = 0): string => `--shade:${shade.toFixed(2)}`;
