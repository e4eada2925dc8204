import { shades } from "../../draw/shades";
import type { GameName } from "../../engine/types";
import type { GameView, Sight } from "../game-view";
import { meaningOf } from "../meaning";
import type { Lane } from "../playback";
import { classic } from "./classic";
import { keys } from "./keys";
import { mini } from "./mini";
import { modern } from "./modern";

/** A model's frames are always of its own game, so each entry only ever sees the view that it was written for. */
export const games = { modern, classic, mini, keys } as unknown as Record<GameName, GameView>;

export function sightOf({ agent, frame }: Lane, calm: boolean, preview?: number): Sight {
  return { frame, preview, calm, shades: shades(frame.view.choices), meaning: meaningOf(agent.info) };
}
