// The two Q-learning games played by hand, with the very actions that their networks choose from.
import { html, nothing, type PropertyValues } from "lit";
import { customElement, property, query, state } from "lit/decorators.js";
import { figures } from "../draw/figures";
import { icon } from "../draw/icons";
import { signed, words } from "../draw/numbers";
import { Part } from "../element/part";
import { seedOrFresh } from "../element/seeds";
import type { Agent } from "../engine/agent";
import type { ActionView } from "../engine/types";
import { loadControls } from "../input/controls";
import { isChord, keyName } from "../input/keyboard";
import { games, sightOf } from "../watch/games";
import { ending } from "../watch/lane-view";
import { Playback } from "../watch/playback";

interface Hand {
  headline: string;
  help: string;
  /** In the game's own order. */
  actions: { label: string; face: unknown; codes: string[] }[];
  /** If the game has a clock: action 0 is taken after this long with no key. */
  tickMs?: number;
}

function miniHand(): Hand {
  return {
    headline: "Fill the board, one cell at a time.",
    help: "Even columns earn the most. A drop into a full column ends the game.",
    actions: [1, 2, 3, 4].map((n) => ({
      label: `Column ${n}`,
      face: icon("soft_drop"),
      codes: [`Digit${n}`, `Numpad${n}`],
    })),
  };
}

function keysHand(): Hand {
  const { bindings } = loadControls();
  const names = ["nothing", "left", "right", "clockwise", "anticlockwise"] as const;
  return {
    headline: "Play it as the network does: one key, then the piece falls one row.",
    help: "There is no hold and no drop. If you wait, the tick passes with no key.",
    actions: names.map((name) => ({
      label: words(name),
      face: icon(name),
      codes: bindings[name === "nothing" ? "soft_drop" : name],
    })),
    tickMs: 500,
  };
}

@customElement("afterstate-hand")
export class HandView extends Part {
  @property({ attribute: false }) agent!: Agent;
  @property({ attribute: false }) seed?: string;
  @property({ attribute: false }) active = false;

  @state() private advised = true;
  /** The clock runs from the first key until the focus leaves. */
  @state() private ticking = false;
  @query(".hand") private surface!: HTMLElement;

  private hand!: Hand;
  private timer?: ReturnType<typeof setTimeout>;
  private readonly playback = new Playback(() => this.requestUpdate(), this.report);

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.stopClock();
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (!this.active || this.playback.over) this.stopClock();
    if (!changed.has("agent")) return;
    this.hand = this.agent.info.game === "mini" ? miniHand() : keysHand();
    this.restart();
  }

  private restart(): void {
    this.stopClock();
    const seed = seedOrFresh(this.seed ?? games[this.agent.info.game].firstSeed?.toString(), this.report);
    this.playback.start({ seed }, [this.agent]).catch(this.report);
  }

  private stopClock(): void {
    clearTimeout(this.timer);
    this.ticking = false;
  }

  private take(action: number): void {
    this.playback.choose(({ view }) =>
      (view as ActionView).choices.findIndex((choice) => choice.action === action),
    );
    this.stopClock();
    if (!this.hand.tickMs || this.playback.over) return;
    this.ticking = true;
    this.timer = setTimeout(() => this.take(0), this.hand.tickMs);
  }

  private onKeyDown(event: KeyboardEvent): void {
    const action = this.hand.actions.findIndex(({ codes }) => codes.includes(event.code));
    if (event.code === "Escape") this.stopClock();
    if (action < 0 || isChord(event) || this.playback.over) return;
    event.preventDefault();
    this.take(action);
  }

  private onFocusOut(event: FocusEvent): void {
    if (!this.surface.contains(event.relatedTarget as Node | null)) this.stopClock();
  }

  protected override render(): unknown {
    const [lane] = this.playback.lanes;
    if (!lane) return nothing;
    const { headline, help, actions, tickMs } = this.hand;
    const game = games[this.agent.info.game];
    const { last } = lane.frame.view as ActionView;
    const toggleAdvice = () => {
      this.advised = !this.advised;
    };
    const clock = tickMs && !this.ticking && !lane.frame.over ? "The clock waits for your next key." : "";
    return html`<div class="intro"><h2>${headline}</h2><p>${help}</p></div>
      <div class="hand training ${this.advised ? "" : "unadvised"}" tabindex="0" role="application" aria-label="The game"
        @keydown=${this.onKeyDown} @focusout=${this.onFocusOut}>
        <div class="column">
          <div class="scene">${game.stage(sightOf(lane, true))}${ending(lane.frame)}</div>
          <div class="actions">${actions.map(
            ({ label, face, codes }, action) => html`<button aria-label=${label} title=${label}
              @click=${() => this.take(action)}>${face}<kbd>${keyName(codes[0] ?? "")}</kbd></button>`,
          )}</div>
        </div>
        <div class="card">
          <h3>Your game</h3>
          ${figures([...game.figures(lane.frame), ["Last reward", last ? signed(last.reward) : "–"]])}
          <div class="row">
            <button @click=${this.restart}>${icon("restart")}New game</button>
            <button class="toggle" aria-pressed=${this.advised} @click=${toggleAdvice}>Show its Q-values</button>
          </div>
          <p class="note" role="status">${clock}</p>
        </div>
      </div>`;
  }
}
