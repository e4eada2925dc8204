import { nothing } from "lit";
import { board } from "../../draw/board";
import { count } from "../../draw/numbers";
import { describePlacement } from "../../draw/pieces";
import { flanked, queue } from "../../draw/playfield";
import type { ClassicView } from "../../engine/types";
import { candidates } from "../candidates";
import type { GameView } from "../game-view";

export const classic: GameView<ClassicView> = {
  headline: "No preview and no hold: it weighs every drop of this one piece, and tries to last.",
  pace: 1,
  stage(sight) {
    const { view, totals } = sight.frame;
    const height = view.rows.length;
    // A short board fills to its top, so its labels need room above it.
    const headroom = height < 18 ? 3 : 0;
    const label = `The board after ${totals.pieces} pieces, with the best drops marked`;
    const drawing = board({ rows: view.rows, height, headroom, label }, candidates(sight, height + headroom));
    return flanked(queue("Now", view.piece), drawing, nothing);
  },
  describe: describePlacement,
  figures: ({ totals }) => [
    ["Lines", count(totals.lines)],
    ["Pieces", count(totals.pieces)],
  ],
};
