// The modern game in real time, against the agent or alone: its menus, its input and its two boards.
import { html, nothing, type PropertyValues, type TemplateResult } from "lit";
import { customElement, property, query, state } from "lit/decorators.js";
import type { MainModule } from "#wasm/arena.js";
import { figures } from "../draw/figures";
import { icon } from "../draw/icons";
import { clock, count, decimal } from "../draw/numbers";
import { emit } from "../element/events";
import { Part } from "../element/part";
import { seedOrFresh } from "../element/seeds";
import type { Agent } from "../engine/agent";

import type { Skill } from "../engine/types";
import { type Button, buttonNames, HeldButtons } from "../input/buttons";
import { type Controls, loadControls } from "../input/controls";
import { Gamepads } from "../input/gamepad";
import { Gestures } from "../input/gestures";
import { buttonFor, keyName } from "../input/keyboard";
import { recall, remember } from "../storage/preferences";
import { saveFile } from "../storage/save-file";
import { openArena } from "./arena";
import "./controls-panel";
import { Review } from "./review";
import { seat } from "./seat";
import { adviser, Session } from "./session";
import { touchPad } from "./touch-pad";

const gameKeys = ["hold", "anticlockwise", "clockwise", "left", "soft_drop", "right", "hard_drop"] as const;
const alone = -1;
/** How long one of the agent's keys stays lit. */
const tapMs = 120;
/** Keys still on their way when a game ends must not scroll the page or dismiss the result. */
const afterglowMs = 800;

@customElement("afterstate-duel")
export class DuelView extends Part {
  @property({ attribute: false }) agent!: Agent;
  @property({ attribute: false }) seed?: string;
  @property({ attribute: false }) active = false;

  @state() private controls = loadControls();
  @state() private level = 0;
  @state() private hinting = false;
  @state() private session?: Session;
  /** While the menu is up, the session is only there to draw empty boards. */
  @state() private menu = true;
  @state() private review?: Review;
  @query(".arena") private arena?: HTMLElement;

  private engine?: MainModule;
  private skills: Skill[] = [];
  private frame = 0;
  private endedAt = 0;
  private readonly held = new HeldButtons((button, down, time) => this.onButton(button, down, time));
  private readonly gestures = new Gestures(this.held);
  private readonly gamepads = new Gamepads();

  private get live(): boolean {
    return this.session?.phase === "running" || this.session?.phase === "countdown";
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.open().catch(this.report);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    cancelAnimationFrame(this.frame);
    this.review?.cancel();
    this.session?.close();
    this.session = undefined;
  }

  private async open(): Promise<void> {
    this.engine = await openArena();
    if (!this.isConnected) return;
    this.skills = JSON.parse(this.engine.skills());
    const saved = recall("level");
    this.showMenu(typeof saved === "number" && (saved === alone || saved in this.skills) ? saved : 0);
    this.frame = requestAnimationFrame(this.onFrame);
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has("active") && !this.active) this.pause();
  }

  private newSession(): Session | undefined {
    const { engine, agent, level, skills } = this;
    if (!engine) return undefined;
    const now = performance.now();
    this.held.releaseAll(now);
    this.review?.cancel();
    this.review = undefined;
    this.session?.close();
    const failed = (error: unknown) => {
      this.pause();
      this.report(error);
    };
    const seed = seedOrFresh(this.seed, this.report);
    this.session = new Session(
      { engine, agent, seed, level, skills, handling: this.controls.handling, failed },
      now,
    );
    this.session.hinting = this.hinting;
    return this.session;
  }

  private showMenu(level: number): void {
    this.level = level;
    this.menu = true;
    this.newSession()?.pause();
  }

  private begin(): void {
    this.menu = false;
    remember("level", this.level);
    this.newSession();
    this.takeFocus();
  }

  private resume(): void {
    this.session?.resume(performance.now());
    this.takeFocus();
  }

  private takeFocus(): void {
    this.arena?.focus({ preventScroll: true });
    this.arena?.scrollIntoView({ block: "nearest" });
    this.requestUpdate();
  }

  private pause(): void {
    this.session?.pause();
    this.held.releaseAll(performance.now());
    this.requestUpdate();
  }

  private toggleHint(): void {
    this.hinting = !this.hinting;
    if (this.session) this.session.hinting = this.hinting;
  }

  private readonly onFrame = (time: number): void => {
    this.frame = requestAnimationFrame(this.onFrame);
    if (this.active && document.hasFocus() && (this.live || !this.focusIsElsewhere())) {
      this.gamepads.poll(this.held, time);
    }
    if (this.live) this.step((session) => session.tick(time));
  };

  /** A gamepad has no focus of its own, so it belongs to whichever element on the page was last used. */
  private focusIsElsewhere(): boolean {
    return document.activeElement !== (this.getRootNode() as ShadowRoot).host;
  }

  private step(advance: (session: Session) => void): void {
    const { session } = this;
    if (!session) return;
    const before = session.phase;
    advance(session);
    this.requestUpdate();
    if (before === "countdown" && session.phase === "running") {
      // A direction that was held through the countdown starts to repeat now.
      for (const key of ["left", "right", "soft_drop"] as const) {
        if (this.held.isDown(key)) session.input(key, true, 0);
      }
    }
    if (session.phase !== "over" || this.review) return;
    this.endedAt = performance.now();
    const { winner, players } = session.view;
    const { lines, score } = players[0].totals;
    emit(this, "afterstate-result", { won: winner === null ? null : winner === 0, lines, score });
    this.review = new Review(this.agent, session.moves());
    this.review.run(adviser(this.skills), () => this.requestUpdate()).catch(this.report);
  }

  private onButton(button: Button, down: boolean, time: number): void {
    if (button !== "pause" && button !== "restart" && button !== "hint") {
      this.step((session) => session.input(button, down, time));
    } else if (!down) {
      return;
    } else if (button === "hint") {
      this.toggleHint();
    } else if (button === "restart" || this.menu || this.session?.phase === "over") {
      this.begin();
    } else if (this.live) {
      this.session?.pause();
      this.requestUpdate();
    } else {
      this.resume();
    }
  }

  private onKeyDown(event: KeyboardEvent): void {
    const button = buttonFor(event, this.controls.bindings);
    if (!button || this.menu) return;
    const over = this.session?.phase === "over";
    const wanted = this.live || button === "restart" || (button === "pause" && !over);
    if (wanted || (over && event.timeStamp - this.endedAt < afterglowMs)) event.preventDefault();
    if (wanted && !event.repeat) this.held.press(event.code, button, event.timeStamp);
  }

  private onFocusOut(event: FocusEvent): void {
    // Only the arena itself matters: a button that leaves with its menu must not pause the game that it started.
    if (event.target === this.arena) this.pause();
  }

  private onPointer(event: PointerEvent): void {
    if (this.live) this.gestures.handleEvent(event);
  }

  private changeControls({ detail }: CustomEvent<Controls>): void {
    this.controls = detail;
    this.session?.setHandling(detail.handling);
  }

  private menuView(): TemplateResult {
    const option = (level: number, name: string, note: string) =>
      html`<label class="level"><input type="radio" name="level" .checked=${this.level === level}
        @change=${() => this.showMenu(level)} /><span>${name}</span><span class="note">${note}</span></label>`;
    return html`<h2>Play ${this.level === alone ? "alone" : html`against “${this.agent.label}”`}</h2>
      <div class="levels" role="radiogroup" aria-label="Opponent">
        ${this.skills.map((skill, level) => option(level, skill.name, describeSkill(skill)))}
        ${option(alone, "Alone", "Gravity rises as you clear")}
      </div>
      <button class="primary" @click=${this.begin}>${icon("play")}Start</button>`;
  }

  private resultView(session: Session): TemplateResult {
    const { view, setup } = session;
    const { totals } = view.players[0];
    const title =
      this.level === alone ? "Game over" : (["You win", "The agent wins"][view.winner ?? -1] ?? "A draw");
    const seconds = Math.max(view.time_ms / 1000, 1);
    return html`<h2 role="status">${title}</h2>
      ${figures([
        ["Time", clock(view.time_ms)],
        ["Lines", count(totals.lines)],
        ["Score", count(totals.score)],
        ["Pieces", count(totals.pieces)],
        ["Pieces/s", decimal(totals.pieces / seconds)],
        ["Attack", count(totals.attack)],
      ])}
      ${this.actions(this.level === alone ? "Play again" : "Rematch", () => this.begin())}
      <div class="row spread"><span class="note">A review of your moves is below.</span>
        <button @click=${() => saveFile(`afterstate-${setup.seed}.replay.json`, session.replay())}>
          ${icon("download")}Save replay</button></div>`;
  }

  private actions(label: string, act: () => void): TemplateResult {
    const leave = async () => {
      this.showMenu(this.level);
      await this.updateComplete;
      this.querySelector<HTMLElement>(".level :checked")?.focus();
    };
    return html`<div class="row"><button class="primary" @click=${act}>${label}</button>
      <button @click=${leave}>Change level</button></div>`;
  }

  private curtain(session: Session): unknown {
    const dialog = (content: TemplateResult) =>
      html`<div class="curtain"><div class="card">${content}</div></div>`;
    if (this.menu) return dialog(this.menuView());
    if (session.phase === "over") return dialog(this.resultView(session));
    if (session.phase === "paused") {
      return dialog(html`<h2 role="status">Paused</h2>${this.actions("Resume", () => this.resume())}`);
    }
    return session.phase === "countdown"
      ? html`<p class="countdown" role="status">${session.beat}</p>`
      : nothing;
  }

  private opponentView({ view, feats }: Session): unknown {
    const [, opponent] = view.players;
    if (!opponent) return nothing;
    const lit = view.last_tap && view.time_ms - view.last_tap.time_ms < tapMs ? view.last_tap.key : "";
    return html`<div class="seat agent">
      <h3>${this.agent.label} · ${this.skills[this.level]?.name}</h3>
      ${seat(opponent, "The agent", feats[1])}
      <div class="taps" role="img" aria-label="The agent's keys, lit as it presses them">
        ${gameKeys.map((key) => html`<span class=${key === lit ? "lit" : ""}>${icon(key)}</span>`)}
      </div>
    </div>`;
  }

  private legend(): TemplateResult {
    const entries = ([...gameKeys, "pause", "restart"] as const).map(
      (button) =>
        html`<li>${this.controls.bindings[button].slice(0, 1).map((code) => html`<kbd>${keyName(code)}</kbd>`)}
          ${buttonNames[button]}</li>`,
    );
    return html`<ul class="legend note">${entries}</ul>`;
  }

  protected override render(): unknown {
    const { session } = this;
    if (!session) return nothing;
    const keepFocus = (event: Event) => event.preventDefault();
    return html`<div class="arena" tabindex="0" role="application" aria-label="The game" data-phase=${this.menu ? "menu" : session.phase}
        @keydown=${this.onKeyDown} @keyup=${(event: KeyboardEvent) => this.held.release(event.code, event.timeStamp)}
        @focusout=${this.onFocusOut}>
        <div class="seats" @pointerdown=${this.onPointer} @pointermove=${this.onPointer} @pointerup=${this.onPointer}
          @pointercancel=${this.onPointer}>
          <div class="seat person">
            <h3>You · <span class="time">${clock(session.view.time_ms)}</span></h3>
            ${seat(session.view.players[0], "You", session.feats[0], session.hint)}
          </div>
          ${this.opponentView(session)}
        </div>
        ${this.curtain(session)}
        <div class="row extras" @mousedown=${keepFocus}>
          <button class="toggle" aria-pressed=${this.hinting} @click=${this.toggleHint}>${icon("hint")}Hint</button>
          <button aria-disabled=${!this.live} @click=${this.pause}>${icon("pause")}Pause</button>
        </div>
        ${touchPad(this.held, gameKeys)}
      </div>
      ${this.legend()}${this.review?.render()}
      <afterstate-controls .controls=${this.controls} @controls=${this.changeControls}></afterstate-controls>`;
  }
}

function describeSkill({ key_interval_ms, slip, options }: Skill): string {
  const mind = slip > 0 ? `slips ${slip > 0.3 ? "often" : "at times"}` : `sees ${options.previews} ahead`;
  return `${count(1000 / key_interval_ms)} keys/s, ${mind}`;
}
