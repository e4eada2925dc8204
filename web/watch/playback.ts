// Moves one model, or two in step, through a game at a chosen speed. Only one request is ever on its way.
import type { Remote } from "comlink";
import type { Agent } from "../engine/agent";
import type { Thinker } from "../engine/thinker";
import type { Frame, Setup } from "../engine/types";

export interface Sample {
  move: number;
  value: number;
}

export interface Lane {
  agent: Agent;
  frame: Frame;
  /** The best choice's value at each of the latest moves that were shown. */
  trace: Sample[];
}

export const traceLength = 120;
/** The most work asked for at once: long beside the cost of describing a position, short enough for a prompt pause. */
const sliceMs = 60;

export class Playback {
  lanes: Lane[] = [];
  setup: Setup = { seed: 0 };
  /** Moves a second; Infinity is as fast as the engine goes. */
  speed = 1;
  /** How long a finished game stays up before the next seed's starts. */
  restMs = 3000;
  /** Moves a second, as measured. */
  rate = 0;

  private running = false;
  private queue: Promise<void> = Promise.resolve();
  private requests = 0;
  private timer?: ReturnType<typeof setTimeout>;
  /** When the last move that was shown fell due. */
  private dueAt = 0;
  private stride = 1;
  private window = { time: 0, move: 0 };

  constructor(
    private readonly changed: () => void,
    private readonly failed: (error: unknown) => void,
  ) {}

  get move(): number {
    return Math.max(0, ...this.lanes.map((lane) => lane.frame.move));
  }

  get earliest(): number {
    return Math.max(0, ...this.lanes.map((lane) => lane.frame.earliest));
  }

  get over(): boolean {
    return this.lanes.every((lane) => lane.frame.over);
  }

  /** Call again after changing the speed. Time spent stopped is never made up. */
  setRunning(running: boolean): void {
    this.running = running;
    this.resetClock();
    this.schedule();
  }

  /** If the engine refuses the setup, the present game stays. */
  start(setup: Setup, agents = this.lanes.map((lane) => lane.agent)): Promise<void> {
    return this.request(async () => {
      const frames = await Promise.all(agents.map((agent) => agent.ask((thinker) => thinker.start(setup))));
      this.setup = setup;
      this.lanes = agents.map((agent, i) => record({ agent, frame: frames[i] as Frame, trace: [] }));
      this.resetClock();
    });
  }

  /** `target` is given the move that is showing when its turn comes. */
  seek(target: (move: number) => number): void {
    this.request(() => this.goTo(Math.max(target(this.move), this.earliest))).catch(this.failed);
  }

  /** Plays the choice that `pick` names in place of the agent's own. */
  choose(pick: (frame: Frame) => number): void {
    this.request(async () => {
      const [lane] = this.lanes;
      if (!lane || lane.frame.over) return;
      const rank = pick(lane.frame);
      await this.apply((thinker) => thinker.choose(rank));
    }).catch(this.failed);
  }

  private goTo(move: number): Promise<void> {
    return this.apply((thinker) => thinker.goTo(move));
  }

  private async apply(call: (thinker: Remote<Thinker>) => Promise<Frame>): Promise<void> {
    this.lanes = await Promise.all(
      this.lanes.map(async (lane) => record({ ...lane, frame: await lane.agent.ask(call) })),
    );
  }

  private request(work: () => Promise<void>): Promise<void> {
    this.requests++;
    clearTimeout(this.timer);
    const result = this.queue.then(work).finally(() => {
      this.requests--;
      this.changed();
    });
    this.queue = result.catch(() => {}).then(() => this.schedule());
    return result;
  }

  private resetClock(): void {
    this.dueAt = performance.now();
    this.window = { time: this.dueAt, move: this.move };
    this.rate = 0;
  }

  private schedule(): void {
    clearTimeout(this.timer);
    if (!this.running || this.requests > 0 || this.lanes.length === 0) return;
    const next = () => {
      const { position: _, ...setup } = this.setup;
      const seed = (setup.seed + 1) % Number.MAX_SAFE_INTEGER;
      (this.over ? this.start({ ...setup, seed }) : this.request(() => this.advance())).catch(
        (error: unknown) => {
          this.setRunning(false);
          this.failed(error);
        },
      );
    };
    const wait = this.over ? this.restMs : this.dueAt + 1000 / this.speed - performance.now();
    if (wait > 0) this.timer = setTimeout(next, wait);
    else next();
  }

  private async advance(): Promise<void> {
    const began = performance.now();
    const due = this.speed === Infinity ? Infinity : Math.floor(((began - this.dueAt) * this.speed) / 1000);
    const moves = Math.max(1, Math.min(due, this.stride));
    this.dueAt = due > moves ? began : this.dueAt + (moves * 1000) / this.speed;
    await this.goTo(this.move + moves);

    const now = performance.now();
    this.stride = Math.max(
      1,
      Math.min(2 * this.stride, Math.round((moves * sliceMs) / Math.max(now - began, 0.1))),
    );
    if (now - this.window.time < 500) return;
    this.rate = ((this.move - this.window.move) * 1000) / (now - this.window.time);
    this.window = { time: now, move: this.move };
  }
}

/** Adds the lane's frame to its trace. Going back keeps later samples for as long as the game agrees with them. */
function record(lane: Lane): Lane {
  const { move, view } = lane.frame;
  const value = view.choices[0]?.value;
  if (value === undefined || lane.trace.some((sample) => sample.move === move && sample.value === value))
    return lane;
  const earlier = lane.trace.filter((sample) => sample.move < move);
  return { ...lane, trace: [...earlier.slice(1 - traceLength), { move, value }] };
}
