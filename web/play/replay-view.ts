// A saved real-time game, played back from its keys.
import { html, nothing, type PropertyValues } from "lit";
import { customElement, property, state } from "lit/decorators.js";

import { iconButton } from "../draw/icons";
import { clock } from "../draw/numbers";
import { fieldOf, Part } from "../element/part";

import type { BoutView } from "../engine/types";
import type { Replay } from "./replay";
import { seat } from "./seat";

export { openReplay } from "./replay";

/** A frame that comes late does not skip more of the game than this. */
const longestStepMs = 100;

@customElement("afterstate-replay")
export class ReplayView extends Part {
  @property({ attribute: false }) replay!: Replay;
  @property({ attribute: false }) active = false;
  @state() private playing = true;
  @state() private view?: BoutView;

  @state() private time = 0;

  private asking = false;
  private frame = 0;

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    cancelAnimationFrame(this.frame);
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (changed.has("time")) this.catchUp().catch(this.report);
    if (!changed.has("playing") && !changed.has("active")) return;
    cancelAnimationFrame(this.frame);
    if (this.playing && this.active) this.run(performance.now());
  }

  private run(before: number): void {
    this.frame = requestAnimationFrame((now) => {
      this.seek(this.time + Math.max(0, Math.min(now - before, longestStepMs)));
      if (this.time < this.replay.duration) this.run(now);
      else this.playing = false;
    });
  }

  private seek(time: number): void {
    this.time = Math.min(time, this.replay.duration);
  }

  /** Asks for one picture at a time, so that a slow rewind does not leave a queue of stale ones. */
  private async catchUp(): Promise<void> {
    if (this.asking) return;
    this.asking = true;
    try {
      for (let shown = -1; shown !== this.time; ) {
        shown = this.time;
        this.view = await this.replay.viewAt(shown);
      }
    } finally {
      this.asking = false;
    }
  }

  protected override render(): unknown {
    const { view, playing } = this;
    if (!view) return nothing;
    const { duration } = this.replay;
    const toggle = () => {
      if (this.time === duration) this.seek(0);
      this.playing = !playing;
    };
    const seats = view.players.map((player, i) => {
      const name = `Player ${i + 1}`;
      const feat = player?.last_lock?.name
        ? { ...player.last_lock, pieces: player.totals.pieces }
        : undefined;
      return html`<div class="seat ${i === 0 ? "person" : "agent"}">
        <h3>${name}${view.winner === i ? " wins" : ""}</h3>${player && seat(player, name, feat)}</div>`;
    });
    return html`<div class="arena"><div class="seats">${seats}</div>
      <div class="transport">
        ${iconButton(playing ? "pause" : "play", playing ? "Pause" : "Resume", toggle)}
        <input type="range" aria-label="Time" aria-valuetext=${clock(this.time)} max=${duration} .value=${String(this.time)}
          @input=${(event: Event) => this.seek(fieldOf(event).valueAsNumber)} />
        <span class="note">${clock(this.time)} / ${clock(duration)}</span>
      </div></div>`;
  }
}
