// What Watch needs to know in order to draw one kind of game.
import type { TemplateResult } from "lit";
import type { Figure } from "../draw/figures";
import type { Frame, View } from "../engine/types";
import type { Meaning } from "./meaning";

/** A frame, and how it is being looked at. */
export interface Sight<V extends View = View> {
  frame: Frame<V>;
  /** The rank of the choice that the visitor is pointing at. */
  preview?: number;
  /** One for each choice. */
  shades: number[];
  meaning: Meaning;
  /** Moves come slowly enough to animate. */
  calm: boolean;
}

export interface GameView<V extends View = View> {
  /** One sentence on what the agent does. */
  headline: string;
  /** How many of this game's moves stand for one at the chosen speed. */
  pace: number;
  /** The seed to open with, where one is special. */
  firstSeed?: number;
  stage(sight: Sight<V>): TemplateResult;
  /** A choice's entry in the ranked list. */
  describe(choice: V["choices"][number]): TemplateResult;
  figures(frame: Frame<V>): Figure[];
  /** Cards to go under the ranked list. */
  details?(sight: Sight<V>): unknown;
}
