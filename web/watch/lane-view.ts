// One model's game: its board, its ranked choices and its record. It keeps which choice is being looked at.
import { html, nothing, type PropertyValues, type TemplateResult } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { figures } from "../draw/figures";
import { compact } from "../draw/numbers";
import { Part } from "../element/part";
import type { Explanation, Frame } from "../engine/types";
import type { Sight } from "./game-view";
import { games, sightOf } from "./games";
import { insides } from "./insides";
import type { Lane } from "./playback";
import { ranking } from "./ranking";
import { trace } from "./trace";

const shortList = 6;

/** What a lane asks of the view around it. */
export interface LaneHost {
  /** The visitor is pointing at a choice, so the game should wait. */
  hold(held: boolean): void;
  pause(): void;
  goTo(move: number): void;
  /** Absent while two models must stay in step. */
  choose?: (rank: number) => void;
}

export function ending({ over, won, died, illegal_moves }: Frame): unknown {
  if (!over) return nothing;
  const text = won ? "Won" : illegal_moves > 0 ? "Illegal move" : died ? "Topped out" : "Reached the limit";
  return html`<p class="ending" role="status">${text}</p>`;
}

@customElement("afterstate-lane")
export class LaneView extends Part {
  @property({ attribute: false }) lane!: Lane;
  @property({ attribute: false }) host!: LaneHost;
  @property({ attribute: false }) calm = true;
  @property({ attribute: false }) rate = 0;
  /** Drawn under the board, over the board, and above the ranked list. */
  @property({ attribute: false }) under: unknown = nothing;
  @property({ attribute: false }) above: unknown = nothing;
  @property({ attribute: false }) beside: unknown = nothing;

  @state() private pointed?: number;
  @state() private selected?: number;
  @state() private listAll = false;
  @state() private explained?: { frame: Frame; rank: number; explanation?: Explanation };

  private get preview(): number | undefined {
    const rank = this.pointed ?? this.selected;
    return rank !== undefined && rank < this.lane.frame.view.choices.length ? rank : undefined;
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has("lane")) this.selected = undefined;
    const { frame, agent } = this.lane;
    const rank = this.preview;
    if (!rank || !frame.explanation || (this.explained?.frame === frame && this.explained.rank === rank))
      return;
    const asked = { frame, rank, explanation: this.explained?.explanation ?? frame.explanation };
    this.explained = asked;
    agent
      .ask((thinker) => thinker.explain(rank))
      .then((explanation) => {
        if (this.explained === asked) this.explained = { frame, rank, explanation };
      })
      .catch(() => {}); // The game moved on first, and has no such choice now.
  }

  private point(rank: number | undefined): void {
    if (rank === this.pointed) return;
    this.pointed = rank;
    this.host.hold(rank !== undefined);
  }

  private choices(sight: Sight): TemplateResult {
    const { selected, host } = this;
    const total = sight.frame.view.choices.length;
    const list = ranking(sight, games[this.lane.agent.info.game], {
      rows: this.listAll ? total : shortList,
      selected,
      point: (rank) => this.point(rank),
      select: (rank) => {
        this.selected = rank === selected ? undefined : rank;
        host.pause();
      },
    });
    const toggle = () => {
      this.listAll = !this.listAll;
    };
    return html`<div class="card choices">
      <div class="row spread"><h3>Its options, best first</h3><span class="caption">${sight.meaning.title}</span></div>
      ${list}
      <div class="row spread">
        ${
          selected !== undefined && host.choose
            ? html`<button class="primary" @click=${() => host.choose?.(selected)}>Play move ${selected + 1}</button>`
            : html`<span class="note">${this.pointed === undefined ? "Point at a move to see it." : "Waiting while you look."}</span>`
        }
        ${
          total > shortList
            ? html`<button class="toggle" aria-pressed=${this.listAll} @click=${toggle}>All ${total}</button>`
            : nothing
        }
      </div>
    </div>`;
  }

  protected override render(): TemplateResult {
    const { lane, preview } = this;
    const { frame } = lane;
    const game = games[lane.agent.info.game];
    const sight = sightOf(lane, this.calm, preview);
    return html`<div class="column stage">
        <div class="scene">${game.stage(sight)}${this.above}${ending(frame)}</div>
        ${this.under}
      </div>
      <div class="column mind">${this.beside}${this.choices(sight)}${game.details?.(sight)}</div>
      <div class="column record">
        <div class="card">
          <h3>This game</h3>
          ${figures([...game.figures(frame), ["Moves a second", this.rate > 0 ? compact(this.rate) : "–"], ["Positions valued", compact(frame.nodes)]])}
        </div>
        <div class="card">
          <h3>${sight.meaning.title} of its choice, over time</h3>
          ${trace(lane, sight.meaning, (move) => this.host.goTo(move))}
        </div>
        ${insides(preview ? this.explained?.explanation : frame.explanation, preview ?? 0)}
      </div>`;
  }
}
