// Watch: a model plays and shows its mind. This view holds the controls; each model's game is a lane.
import { html, nothing, type PropertyValues, type TemplateResult } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { live } from "lit/directives/live.js";
import { icon, iconButton } from "../draw/icons";
import { emit } from "../element/events";
import { modelSelect } from "../element/model-select";
import { fieldOf, Part, sentence } from "../element/part";
import { readSeed, seedOrFresh } from "../element/seeds";
import { Slot } from "../element/slot";
import type { Source } from "../element/sources";
import type { Agent } from "../engine/agent";
import type { ModernView, Position, Setup } from "../engine/types";
import { isChord } from "../input/keyboard";
import { games } from "./games";
import "./lane-view";
import type { LaneHost } from "./lane-view";
import { meaningOf } from "./meaning";
import "./model-card";
import { type Lane, Playback } from "./playback";
import { PositionEditor } from "./position-editor";
import { readSpeed, speedName, speeds, usualSpeed } from "./speeds";

/** Above this many moves a second, animation would only smear. */
const calmSpeed = 4;
/** The beam for a model that was trained to play without one. */
const borrowedWidth = 16;

@customElement("afterstate-watch")
export class WatchView extends Part {
  @property({ attribute: false }) agent!: Agent;
  @property({ attribute: false }) sources: readonly Source[] = [];
  @property({ attribute: false }) seed?: string;
  @property({ attribute: false }) position?: string;
  @property({ attribute: false }) speed?: string;
  @property({ attribute: false }) active = false;

  @state() private playing = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  @state() private held = false;
  @state() private chosenSpeed = usualSpeed;
  @state() private editor?: PositionEditor;

  private readonly rival = new Slot(() => this.requestUpdate());
  private readonly playback = new Playback(
    () => this.moved(),
    (error) => {
      this.playing = false;
      this.report(error);
    },
  );

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.playback.setRunning(false);
    this.rival.clear();
  }

  /** However fast frames come, draws once for each refresh of the screen. */
  protected override async scheduleUpdate(): Promise<void> {
    if (this.playing && this.active && this.hasUpdated) await new Promise(requestAnimationFrame);
    await super.scheduleUpdate();
  }

  protected override willUpdate(changed: PropertyValues): void {
    const { pace } = games[this.agent.info.game];
    if (changed.has("seed") || changed.has("position") || !this.hasUpdated) void this.startAsTold();
    if (changed.has("speed") && this.speed !== undefined) {
      try {
        const speed = readSpeed(this.speed);
        this.playing = speed > 0;
        this.chosenSpeed = speed || usualSpeed;
      } catch (error) {
        this.report(error);
      }
    }
    if (["playing", "held", "active", "chosenSpeed"].some((name) => changed.has(name))) {
      this.playback.speed = this.chosenSpeed * pace;
      this.playback.setRunning(this.playing && !this.held && this.active && this.isConnected);
    }
  }

  /** The attributes that would show this again. */
  async showing(): Promise<Record<string, string | undefined>> {
    const { seed, position } = this.playback.setup;
    const speed = this.chosenSpeed === Infinity ? "max" : String(this.chosenSpeed);
    const [lane] = this.playback.lanes;
    // Paused in the middle of a modern game, what is worth sharing is the position.
    if (this.playing || lane?.agent.info.game !== "modern" || (lane.frame.move === 0 && !position)) {
      return { seed: String(seed), speed };
    }
    const fumen = (await import("./fumen")).toFumen((lane.frame.view as ModernView).position);
    return { seed: String(seed), speed: "0", position: fumen };
  }

  private moved(): void {
    this.requestUpdate();
    const frame = this.playback.lanes[0]?.frame;
    if (!frame) return;
    const { move, over, totals, view } = frame;
    const values = view.choices.map((choice) => choice.value);
    emit(this, "afterstate-move", { move, values, lines: totals.lines, score: totals.score, over });
  }

  /** A seed or a position that is refused is reported, and the game starts without it. */
  private async startAsTold(): Promise<void> {
    const { game } = this.agent.info;
    const seed = seedOrFresh(this.seed ?? games[game].firstSeed?.toString(), this.report);
    if (this.position && game === "modern") {
      try {
        return await this.start({
          seed,
          position: { ...(await import("./fumen")).fromFumen(this.position), pending: 0 },
        });
      } catch (error) {
        this.report(error);
      }
    }
    this.restart({ seed, position: undefined });
  }

  private start(changes: Partial<Setup>): Promise<void> {
    const agents = this.rival.agent ? [this.agent, this.rival.agent] : [this.agent];
    return this.playback.start({ ...this.playback.setup, ...changes }, agents);
  }

  private restart(changes: Partial<Setup>): void {
    this.editor = undefined;
    this.start(changes).catch(this.report);
  }

  pause(): void {
    this.playing = false;
    this.playback.setRunning(false);
  }

  resume(): void {
    this.editor = undefined;
    this.playing = true;
  }

  seek(target: (move: number) => number): void {
    this.editor = undefined;
    this.pause();
    this.playback.seek(target);
  }

  private async compare(source: Source | undefined): Promise<void> {
    this.playback.setRunning(false);
    try {
      if (source) await this.rival.load(source);
      else this.rival.clear();
      this.restart({});
    } finally {
      this.requestUpdate("playing", undefined);
    }
  }

  private async toggleEditor(): Promise<void> {
    const view = this.playback.lanes[0]?.frame.view as ModernView;
    const ask = (position: Position) => this.start({ position }).then(() => "", sentence);
    this.pause();
    this.editor = this.editor
      ? undefined
      : new PositionEditor(view.position, ask, () => this.requestUpdate());
    await this.updateComplete;
    await this.querySelector<Part>("afterstate-lane")?.updateComplete;
    this.querySelector<HTMLElement>(".easel")?.focus();
  }

  private shortcut(event: KeyboardEvent): void {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.code];
    if (!step || isChord(event) || !(event.target instanceof HTMLButtonElement)) return;
    event.preventDefault();
    this.seek((move) => move + step);
  }

  /** A lane may be what renders this, so its listeners bind `this` themselves. */
  private transport(): TemplateResult {
    const { playback, playing } = this;
    const slide = (event: Event) => {
      this.chosenSpeed = speeds[fieldOf(event).valueAsNumber] ?? usualSpeed;
    };
    return html`<div class="transport" role="group" aria-label="Playback" @keydown=${(event: KeyboardEvent) => this.shortcut(event)}>
      ${iconButton("back", "Step back", () => this.seek((move) => move - 1), playback.move > playback.earliest)}
      <button class="square primary" aria-label=${playing ? "Pause" : "Resume"} @click=${() => (this.playing ? this.pause() : this.resume())}>
        ${icon(playing ? "pause" : "play")}</button>
      ${iconButton("step", "Step forward", () => this.seek((move) => move + 1), !playback.over)}
      <input type="range" aria-label="Speed" aria-valuetext=${speedName(this.chosenSpeed)} max=${speeds.length - 1}
        .value=${String(speeds.findIndex((speed) => speed >= this.chosenSpeed))} @input=${slide} />
      <span class="note">${speedName(this.chosenSpeed)}</span>
    </div>`;
  }

  private lookahead(): TemplateResult {
    const own = this.agent.info.play;
    const chosen = this.playback.setup.options?.previews;
    const change = (event: Event) => {
      const previews = Number(fieldOf(event).value);
      this.restart({ options: previews < 0 ? {} : { previews, width: Math.max(own.width, borrowedWidth) } });
    };
    return html`<label class="field"><span>Looks ahead</span><select @change=${change}>
      <option value="-1" .selected=${live(chosen === undefined)}>As trained</option>
      ${[0, 1, 2, 3, 4, 5].map(
        (n) =>
          html`<option value=${n} .selected=${live(chosen === n)}>${n} ${n === 1 ? "piece" : "pieces"}</option>`,
      )}
    </select></label>`;
  }

  private setupRow(): TemplateResult {
    const { game } = this.agent.info;
    const reseed = (text?: string) => {
      try {
        this.restart({ seed: readSeed(text), position: undefined });
      } catch (error) {
        this.report(error);
      }
    };
    const peers = this.sources.filter((source) => source.game === game);
    return html`<div class="row setup">
      <label class="field"><span>Seed</span><input type="text" inputmode="numeric" size="6"
        .value=${String(this.playback.setup.seed)} @change=${(event: Event) => reseed(fieldOf(event).value)} /></label>
      <button @click=${() => reseed()}>${icon("restart")}New game</button>
      ${game === "modern" ? this.lookahead() : nothing}
      ${modelSelect("Compare with", peers, this.rival.source, (source) => this.compare(source).catch(this.report), "Nothing")}
      ${
        game === "modern"
          ? html`<button class="toggle" aria-pressed=${this.editor !== undefined} @click=${this.toggleEditor}>
              ${icon("edit")}Edit position</button>`
          : nothing
      }
    </div>`;
  }

  private laneView(lane: Lane, first: boolean, alone: boolean): TemplateResult {
    const host: LaneHost = {
      hold: (held) => {
        this.held = held;
        if (held) this.playback.setRunning(false);
      },
      pause: () => this.pause(),
      goTo: (move) => this.seek(() => move),
      choose: alone
        ? (rank) => {
            this.editor = undefined;
            this.playback.choose(() => rank);
          }
        : undefined,
    };
    const editor = first ? this.editor : undefined;
    return html`<div class="lane">
      ${alone ? nothing : html`<h3 class="name">${lane.agent.label}</h3>`}
      <afterstate-lane .lane=${lane} .host=${host} .rate=${this.playback.rate}
        .calm=${!this.editor && this.playback.speed <= calmSpeed} .under=${alone ? this.transport() : nothing}
        .above=${editor?.overlay()} .beside=${editor?.card()}></afterstate-lane>
    </div>`;
  }

  protected override render(): TemplateResult {
    const { info } = this.agent;
    const { lanes } = this.playback;
    const alone = lanes.length < 2;
    return html`<div class="intro">
        <h2>${games[info.game].headline}</h2>
        <p>${meaningOf(info).explanation}</p>
      </div>
      ${alone ? nothing : this.transport()}
      <div class="lanes ${alone ? "alone" : "paired"}" data-game=${info.game}>
        ${lanes.map((lane, i) => this.laneView(lane, i === 0, alone))}
      </div>
      ${lanes.length > 0 ? this.setupRow() : nothing}
      ${lanes.map(({ agent }) => html`<afterstate-model-card .agent=${agent}></afterstate-model-card>`)}`;
  }
}
