// One real-time game from its countdown to its end. The rules run here, on the page's thread; only the ranking of
// placements goes to the agent's worker, and nothing waits for it.
import type { Bout, MainModule } from "#wasm/arena.js";
import type { Agent } from "../engine/agent";
import type { BoutView, Lock, Move, Placement, Player, Skill } from "../engine/types";
import type { Handling } from "../input/controls";

export type Phase = "countdown" | "running" | "paused" | "over";

export interface SessionSetup {
  engine: MainModule;
  agent: Agent;
  seed: number;
  handling: Handling;
  /** A place in `skills`, or -1 to play alone. */
  level: number;
  skills: Skill[];
  failed(error: unknown): void;
}

/** A clear worth naming, and the count of pieces at which it came. */
export interface Feat extends Lock {
  pieces: number;
}

const beatMs = 600;
const firstBeats = 3;
const resumeBeats = 2;
/** A longer wait between two moments means that the page was frozen. The game does not run on through it. */
const longestStepMs = 250;

export class Session {
  phase: Phase = "countdown";
  view: BoutView;
  /** The latest for each seat. */
  readonly feats: (Feat | undefined)[] = [];
  hinting = false;

  private readonly bout: Bout;
  /** The moment, on the page's clock, at which the game's clock would read zero. */
  private origin = 0;
  private now = 0;
  private askedAt = -1;
  private advice?: { turn: string; placement?: Placement };
  private closed = false;

  constructor(
    readonly setup: SessionSetup,
    now: number,
  ) {
    this.bout = new setup.engine.Bout(setup.seed, setup.handling, setup.level);
    this.view = JSON.parse(this.bout.view());
    this.countDown(firstBeats, now);
  }

  /** The number that the countdown is showing. */
  get beat(): number {
    return Math.max(1, Math.ceil((this.origin + this.view.time_ms - this.now) / beatMs));
  }

  /** The agent's choice for the piece that is falling, once it is known. */
  get hint(): Placement | undefined {
    return this.hinting && this.advice?.turn === turnOf(this.view.players[0])
      ? this.advice.placement
      : undefined;
  }

  /** Brings the game up to this moment of the page's clock. */
  tick(now: number): void {
    if (this.phase === "paused" || this.phase === "over") return;
    if (now - this.now > longestStepMs) this.origin += now - this.now - longestStepMs;
    this.now = Math.max(this.now, now);
    if (this.now - this.origin >= this.view.time_ms) this.phase = "running";
    if (this.phase === "running") this.bout.advance(this.now - this.origin);
    this.refresh();
  }

  /** A key takes effect at the moment it moved, not at the next frame. Releases count in every phase. */
  input(key: string, down: boolean, time: number): void {
    this.tick(time);
    if (down && this.phase !== "running") return;
    this.bout.input(this.view.time_ms, key, down);
    this.refresh();
  }

  pause(): void {
    if (this.phase !== "over") this.phase = "paused";
  }

  resume(now: number): void {
    if (this.phase === "paused") this.countDown(resumeBeats, now);
  }

  setHandling(handling: Handling): void {
    this.bout.setHandling(handling);
  }

  moves(): Move[] {
    return JSON.parse(this.bout.moves());
  }

  replay(): string {
    return this.bout.replay();
  }

  close(): void {
    this.closed = true;
    this.bout.delete();
  }

  private countDown(beats: number, now: number): void {
    this.phase = "countdown";
    this.now = now;
    this.origin = now + beats * beatMs - this.view.time_ms;
  }

  private refresh(): void {
    this.view = JSON.parse(this.bout.view());
    if (this.view.over) this.phase = "over";
    this.view.players.forEach((player, seat) => {
      if (player?.last_lock?.name) this.feats[seat] = { ...player.last_lock, pieces: player.totals.pieces };
    });
    this.askForOpponent();
    this.askForHint();
  }

  private askForOpponent(): void {
    const opponent = this.view.players[1];
    if (!opponent || !this.view.needs_ranking || this.askedAt === opponent.totals.pieces) return;
    const { pieces } = opponent.totals;
    this.askedAt = pieces;
    this.rank(opponent, this.setup.skills[this.setup.level], (placements) =>
      this.bout.aim(JSON.stringify({ pieces, placements })),
    );
  }

  private askForHint(): void {
    const [person] = this.view.players;
    if (!this.hinting || this.phase === "over" || this.advice?.turn === turnOf(person)) return;
    const advice: typeof this.advice = { turn: turnOf(person) };
    this.advice = advice;
    this.rank(person, adviser(this.setup.skills), ([best]) => {
      advice.placement = best;
    });
  }

  private rank({ position }: Player, skill: Skill | undefined, use: (placements: Placement[]) => void): void {
    this.setup.agent
      .ask((thinker) => thinker.rank({ seed: 0, position, options: skill?.options }))
      .then((choices) => {
        if (!this.closed) use(choices.map((choice) => choice.placement));
      })
      .catch(this.setup.failed);
  }
}

/** Changes whenever the player has a new piece to think about. */
const turnOf = ({ totals, position }: Player): string => `${totals.pieces} ${position.hold_used}`;

/** Hints and reviews come from the strongest level but one, which answers several times sooner. */
export const adviser = (skills: Skill[]): Skill | undefined => skills.at(-2);
