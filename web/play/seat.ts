// One player's side of a real-time game.
import { html, nothing, svg, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { keyed } from "lit/directives/keyed.js";
import { board } from "../draw/board";
import { count } from "../draw/numbers";
import { modernRows, playfield } from "../draw/playfield";
import { outline, squares } from "../draw/shapes";
import type { Placement, Player } from "../engine/types";
import type { Feat } from "./session";

/** How many more pieces a clear's name stays up for. */
const featPieces = 2;

function featView(feat: Feat | undefined, pieces: number): unknown {
  if (!feat || pieces - feat.pieces > featPieces) return nothing;
  return keyed(
    feat.pieces,
    html`<p class="feat"><strong>${feat.name}</strong>
      ${feat.combo > 0 ? html`<span>Combo ${feat.combo}</span>` : nothing}
      ${feat.attack > 0 ? html`<span>+${feat.attack} attack</span>` : nothing}</p>`,
  );
}

function drawing(player: Player, name: string, hint?: Placement): TemplateResult {
  const { rows, falling, ghost, last_lock, totals } = player;
  const flashes = last_lock?.rows.map(
    (y) => svg`<rect class="flash" y=${-y - 1} width="10" height="1"></rect>`,
  );
  return board(
    { rows, ...modernRows, painted: true, label: `${name}: board after ${totals.pieces} pieces` },
    keyed(totals.pieces, svg`${flashes}`),
    ghost && svg`<path class="ghost" data-piece=${ghost.piece} d=${outline(ghost.cells, 0.08)}></path>`,
    hint && svg`<path class="hint" d=${outline(hint.cells, 0.14)}></path>`,
    falling && svg`<path class="falling" data-piece=${falling.piece} d=${squares(falling.cells)}></path>`,
  );
}

export function seat(player: Player, name: string, feat?: Feat, hint?: Placement): unknown {
  const { totals, level, position, falling } = player;
  // Most frames change nothing, and drawing a board is the dearest part of one.
  const state = [totals.pieces, totals.score, JSON.stringify([position, falling, hint]), name];
  return guard(state, () => {
    const aside = html`${hint && hint.piece !== falling?.piece ? html`<p class="advice">Hint: hold</p>` : nothing}
      <div class="feats" role="status">${featView(feat, totals.pieces)}</div>
      <dl class="counts">
        <dt>Level</dt><dd>${level}</dd><dt>Lines</dt><dd>${count(totals.lines)}</dd>
        <dt>Attack</dt><dd>${count(totals.attack)}</dd><dt>Score</dt><dd>${count(totals.score)}</dd>
      </dl>`;
    return playfield(position, drawing(player, name, hint), aside);
  });
}
