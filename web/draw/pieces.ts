// Small pictures of the tetrominoes, for queues and lists.
import { html, nothing, type TemplateResult } from "lit";
import type { PlacementChoice } from "../engine/types";
import { filledCells } from "./board";
import { bounds, type Cell, squares } from "./shapes";

const pictures: Record<string, string[]> = {
  I: ["####"],
  O: ["##", "##"],
  T: ["###", ".#."],
  L: ["###", "..#"],
  J: ["###", "#.."],
  S: ["##.", ".##"],
  Z: [".##", "##."],
};

/** The cells, centred in a box of four by `rows`. */
export function glyph(piece: string, cells: readonly Cell[], rows = 4): TemplateResult {
  const { left, right, bottom, top } = bounds(cells);
  const box = `${(left + right - 4) / 2} ${-(bottom + top + rows) / 2} 4 ${rows}`;
  return html`<svg class="glyph" viewBox=${box} role="img" aria-label=${piece}>
    <path data-piece=${piece} d=${squares(cells, 0.06)}></path></svg>`;
}

/** A piece as it waits in the hold or the queue. */
export function waiting(piece: string): TemplateResult | typeof nothing {
  const picture = pictures[piece];
  return picture ? glyph(piece, filledCells(picture), 2) : nothing;
}

/** A placement's shape, its columns, and whatever is special about it. */
export function describePlacement({ placement, hold, fatal, lines, clear }: PlacementChoice): TemplateResult {
  const { left, right } = bounds(placement.cells);
  const columns = right - left > 1 ? `Columns ${left + 1}–${right}` : `Column ${right}`;
  const result = fatal
    ? "Loses"
    : clear?.replace("Back-to-back", "B2B") || (lines > 0 ? `Clears ${lines}` : "");
  const remarks = [hold ? "Hold" : "", result].filter(Boolean).join(" · ");
  return html`${glyph(placement.piece, placement.cells)}<span class="what">${columns}<small>${remarks}</small></span>`;
}
