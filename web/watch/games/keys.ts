import { html, nothing, svg, type TemplateResult } from "lit";
import { board } from "../../draw/board";
import { type IconName, icon } from "../../draw/icons";
import { count, decimal, percent, words } from "../../draw/numbers";
import { flanked, queue } from "../../draw/playfield";
import { shadeStyle } from "../../draw/shades";
import { outline, squares } from "../../draw/shapes";
import type { Bins, KeysView } from "../../engine/types";
import type { GameView, Sight } from "../game-view";

const planeNames = ["The stack", "The piece", "Where it lands"];

/** The five keys in their own order, each with its Q-value. The one that it presses is filled. */
function keyRow({ frame: { view }, shades, preview = 0 }: Sight<KeysView>): TemplateResult {
  const ranked = view.choices
    .map((choice, rank) => ({ ...choice, rank }))
    .sort((a, b) => a.action - b.action);
  return html`<ol class="q-keys">${ranked.map(
    ({
      name,
      value,
      rank,
    }) => html`<li class="shaded ${rank === preview ? "picked" : ""}" .style=${shadeStyle(shades[rank])}>
      ${icon(name as IconName)}<span class="unseen">${name}</span><span>${decimal(value)}</span></li>`,
  )}</ol>`;
}

function histogram(title: string, bins: Bins): TemplateResult {
  const total = bins.reduce((sum, [, times]) => sum + times, 0) || 1;
  const most = Math.max(1, ...bins.map(([, times]) => times));
  return html`<div class="column"><h3>${title}</h3><dl class="terms histogram">${bins.map(
    ([name, times]) => html`<dt>${/\d/.test(name) ? name.replace("-", "−") : words(name)}</dt>
      <dd .style=${`--size:${times / most}`}>${percent(times / total)}</dd>`,
  )}</dl></div>`;
}

export const keys: GameView<KeysView> = {
  headline: "No search at all: on every tick it values five keys, and presses the best.",
  pace: 4,
  stage(sight) {
    const { view, totals } = sight.frame;
    const { rows, piece, landing } = view;
    const drawing = board(
      { rows, height: rows.length, painted: true, label: `The board after ${totals.pieces} pieces` },
      landing
        ? svg`<path class="ghost" data-piece=${landing.piece} d=${outline(landing.cells, 0.08)}></path>`
        : nothing,
      piece
        ? svg`<path class="falling" data-piece=${piece.piece} d=${squares(piece.cells)}></path>`
        : nothing,
    );
    return flanked(keyRow(sight), drawing, queue("Next", view.queue));
  },
  describe: ({ name }) => html`${icon(name as IconName)}<span class="what">${words(name)}</span>`,
  figures: ({ view, totals, move }) => [
    ["Lines", count(totals.lines) + (view.lines_to_win > 0 ? `/${view.lines_to_win}` : "")],
    ["Pieces", count(totals.pieces)],
    ["Ticks", count(move)],
    ["Total reward", decimal(view.total_reward)],
  ],
  details: ({ frame: { view } }) => html`<div class="card"><h3>What it is shown</h3>
      <div class="planes">${view.planes.map(
        (
          rows,
          i,
        ) => html`<figure>${board({ rows, height: rows.length, label: `${planeNames[i]}, as a plane` })}
          <figcaption class="note">${planeNames[i]}</figcaption></figure>`,
      )}</div></div>
    <div class="card histograms">
      ${histogram("Keys pressed", view.distributions.actions)}${histogram("Rewards at locks", view.distributions.rewards)}
    </div>`,
};
