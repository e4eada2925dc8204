// The modern game's board between its hold and its queue.
import { html, nothing, type TemplateResult } from "lit";
import type { Position } from "../engine/types";
import { waiting } from "./pieces";

/** The rows that a modern board shows, and those above them in which pieces spawn. */
export const modernRows = { height: 20, headroom: 2 };

export function queue(caption: string, pieces: string): TemplateResult {
  return html`<div class="queue"><span class="caption">${caption}</span>${[...pieces].map(waiting)}</div>`;
}

function meter(pending: number): TemplateResult {
  const share = Math.min(pending, modernRows.height) / (modernRows.height + modernRows.headroom);
  return html`<div class="meter" role="img" aria-label="${pending} rows of garbage pending"
    .style=${`--share:${share}`}>${pending > 0 ? html`<span>${pending}</span>` : nothing}</div>`;
}

/** A board with a column on either side. */
export function flanked(
  left: unknown,
  board: unknown,
  right: unknown,
  gauge: unknown = html`<div></div>`,
): TemplateResult {
  return html`<div class="playfield">
    <div class="side">${left}</div>${gauge}<div class="pit">${board}</div><div class="side">${right}</div>
  </div>`;
}

/** `aside` goes under the hold. */
export function playfield(position: Position, board: unknown, aside: unknown = nothing): TemplateResult {
  const hold = html`<div class=${position.hold_used ? "spent" : ""}>${queue("Hold", position.hold)}</div>${aside}`;
  return flanked(hold, board, queue("Next", position.queue.slice(1, 6)), meter(position.pending));
}
