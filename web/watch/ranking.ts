// The choices as a list, best first.
import { html, type TemplateResult } from "lit";
import { shadeStyle } from "../draw/shades";
import type { GameView, Sight } from "./game-view";

export interface RankingInput {
  /** How many rows to list. */
  rows: number;
  selected?: number;
  /** The pointer or the keyboard's focus came to a row, or left them all. */
  point(rank: number | undefined): void;
  select(rank: number): void;
}

export function ranking(sight: Sight, game: GameView, input: RankingInput): TemplateResult {
  const { frame, shades, meaning } = sight;
  const away = () => input.point(undefined);
  const rows = frame.view.choices.slice(0, input.rows).map((choice, rank) => {
    const point = () => input.point(rank);
    return html`<li><button class="choice shaded" .style=${shadeStyle(shades[rank])}
      aria-pressed=${input.selected === rank} @pointermove=${point} @focus=${point} @click=${() => input.select(rank)}>
      <span class="rank">${rank + 1}</span>${game.describe(choice)}
      <span class="gauge"></span><span class="value">${meaning.print(choice.value)}</span>
    </button></li>`;
  });
  return html`<ol class="ranking" aria-label="Moves, best first" @pointerleave=${away} @focusout=${away}>${rows}</ol>`;
}
