import { html, nothing, svg, type TemplateResult } from "lit";
import { board } from "../../draw/board";
import { icon } from "../../draw/icons";
import { count, decimal } from "../../draw/numbers";
import { shadeStyle } from "../../draw/shades";
import { squares } from "../../draw/shapes";
import type { MiniView } from "../../engine/types";
import type { GameView, Sight } from "../game-view";

/** Over each column, the network's Q-value as a solid bar beside the exact one as a hollow bar. */
function bars({ frame: { view }, shades, preview = 0 }: Sight<MiniView>): TemplateResult {
  const values = view.choices.flatMap(({ value, exact }) => [value, exact]);
  // A steady scale, so that bars can be compared from move to move.
  const [low, high] = [Math.min(-3, ...values), Math.max(4, ...values)];
  const bar = (kind: string, value: number) =>
    html`<span class=${kind} .style=${`--from:${(Math.min(value, 0) - low) / (high - low)};--size:${Math.abs(value) / (high - low)}`}></span>`;
  const columns = view.heights.map((_, column) => {
    const rank = view.choices.findIndex(({ action }) => action === column);
    const choice = view.choices[rank];
    if (!choice) return html`<li></li>`;
    return html`<li class="shaded ${rank === preview ? "picked" : ""}" .style=${shadeStyle(shades[rank])}>
      <span class="unseen">Column ${column + 1}</span>
      <span class="pair">${bar("learned", choice.value)}${bar("exact", choice.exact)}</span>
      <strong>${decimal(choice.value)}</strong><span class="note">exact ${decimal(choice.exact)}</span></li>`;
  });
  return html`<ol class="q-bars" .style=${`--zero:${-low / (high - low)}`}>${columns}</ol>`;
}

export const mini: GameView<MiniView> = {
  headline: "Four columns, four values. The game is small enough to solve, so the truth stands beside each.",
  pace: 1,
  firstSeed: 1, // The empty board.
  stage(sight) {
    const { heights, choices } = sight.frame.view;
    const rows = heights.map((_, y) => heights.map((height) => (height > y ? "#" : ".")).join(""));
    const rank = sight.preview ?? 0;
    const choice = choices[rank];
    const next = choice?.legal
      ? svg`<path class="chosen shaded" .style=${shadeStyle(sight.shades[rank])}
          d=${squares([[choice.action, heights[choice.action] ?? 0]])}></path>`
      : nothing;
    const label = `Column heights: ${heights.join(", ")}`;
    return html`<div class="mini">${bars(sight)}${board({ rows, height: rows.length, label }, next)}</div>`;
  },
  describe: ({ action, legal }) =>
    html`${icon("soft_drop")}<span class="what">Column ${action + 1}<small>${legal ? "" : "Full: illegal"}</small></span>`,
  figures: ({ view, totals }) => [
    ["Cells filled", count(totals.score)],
    ["Total reward", decimal(view.total_reward)],
    [
      "Largest error",
      decimal(Math.max(0, ...view.choices.map(({ value, exact }) => Math.abs(value - exact)))),
    ],
  ],
};
