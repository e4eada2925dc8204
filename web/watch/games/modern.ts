import { html, nothing, svg, type TemplateResult } from "lit";
import { board } from "../../draw/board";
import { count, decimal, percent } from "../../draw/numbers";
import { describePlacement, waiting } from "../../draw/pieces";
import { modernRows, playfield, queue } from "../../draw/playfield";
import { type Cell, outline, squares } from "../../draw/shapes";
import type { ModernView } from "../../engine/types";
import { candidates } from "../candidates";
import type { GameView, Sight } from "../game-view";

const letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

function plan({ frame: { view }, preview = 0 }: Sight<ModernView>): TemplateResult {
  const choice = view.choices[preview];
  const steps = choice ? [choice.placement, ...(choice.plan ?? [])] : [];
  const drawn = steps.map(({ piece, cells }, step) => {
    const [x, y] = cells[1] as Cell;
    // Lines that clear in between can part a later piece's cells.
    const rows = new Set(cells.map((cell) => cell[1]));
    const whole = Math.max(...rows) - Math.min(...rows) < rows.size;
    return svg`<path data-piece=${piece} d=${whole ? outline(cells, 0.07) : squares(cells)}></path>
      <text class="step" x=${x + 0.5} y=${-y - 0.5}>${letters[step]}</text>`;
  });
  return html`<div class="card plan">
    ${board({ rows: view.rows, ...modernRows, headroom: 0, label: "The planned pieces on the board" }, drawn)}
    <div class="column">
      <h3>The plan behind move ${preview + 1}</h3>
      <ol>${steps.map(({ piece }, step) => html`<li><span class="note">${letters[step]}</span>${waiting(piece)}</li>`)}</ol>
      <p class="note">${
        steps.length > 1
          ? "The best line of play that it found from there. It plans afresh after every piece."
          : "It has not looked past this move: the network's number stands for all that follows."
      }</p>
    </div>
  </div>`;
}

export const modern: GameView<ModernView> = {
  headline: "It scores every place the piece could go, then plays the best.",
  pace: 1,
  stage(sight) {
    const { rows, position, totals } = sight.frame.view;
    const label = `The board after ${totals.pieces} pieces, with the best placements marked`;
    const drawing = board({ rows, ...modernRows, headroom: 0, label }, candidates(sight, modernRows.height));
    return playfield(
      position,
      drawing,
      sight.frame.over ? nothing : queue("Now", position.queue.slice(0, 1)),
    );
  },
  describe: describePlacement,
  figures: ({ totals }) => [
    ["Pieces", count(totals.pieces)],
    ["Lines", count(totals.lines)],
    ["From quads", percent((4 * totals.quads) / Math.max(totals.lines, 1))],
    ["Attack a piece", decimal(totals.attack / Math.max(totals.pieces, 1))],
    ["Score", count(totals.score)],
  ],
  details: plan,
};
