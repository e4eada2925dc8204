// A saved real-time game, played back from its keys.
import { html, nothing, type PropertyValues } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import type { Replay } from "#wasm/arena.js";
import { iconButton } from "../draw/icons";
import { clock } from "../draw/numbers";
import { fieldOf, Part } from "../element/part";

import type { BoutView } from "../engine/types";
import { openArena } from "./arena";
import { seat } from "./seat";

/** Fails unless the file's keys lead to the result that it claims. */
export async function openReplay(file: Uint8Array): Promise<Replay> {
  return new (await openArena()).Replay(file);
}

/** A frame that comes late does not skip more of the game than this. */
const longestStepMs = 100;

@customElement("afterstate-replay")
export class ReplayView extends Part {
  /** At its start, and left there: a copy of it is what plays. It has an engine to itself, and goes with it. */
  @property({ attribute: false }) replay!: Replay;
  @property({ attribute: false }) active = false;
  @state() private playing = true;
  @state() private view?: BoutView;

  private playhead?: Replay;
  private time = 0;
  private frame = 0;

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    cancelAnimationFrame(this.frame);
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (!this.playhead) this.seek(0);
    if (!changed.has("playing") && !changed.has("active")) return;
    cancelAnimationFrame(this.frame);
    if (this.playing && this.active) this.run(performance.now());
  }

  private run(before: number): void {
    this.frame = requestAnimationFrame((now) => {
      this.seek(this.time + Math.max(0, Math.min(now - before, longestStepMs)));
      if (this.time < this.replay.duration()) this.run(now);
      else this.playing = false;
    });
  }

  private seek(time: number): void {
    if (!this.playhead || time < this.time) {
      this.playhead?.delete();
      this.playhead = this.replay.copy();
    }
    this.time = Math.min(time, this.replay.duration());
    this.view = JSON.parse(this.playhead.viewAt(this.time));
  }

  protected override render(): unknown {
    const { view, playing } = this;
    if (!view) return nothing;
    const duration = this.replay.duration();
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
