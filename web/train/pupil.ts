// The model in training, playing beside its curve. Newer weights take over in the middle of a game.
import { Agent } from "../engine/agent";
import { games } from "../watch/games";
import { type Lane, Playback } from "../watch/playback";

/** Brisk enough to show a model's habits within seconds. */
const movesPerSecond = 8;

export class Pupil {
  private readonly playback: Playback;
  private agent?: Agent;
  private queue: Promise<void> = Promise.resolve();

  constructor(
    changed: () => void,
    private readonly failed: (error: unknown) => void,
  ) {
    this.playback = new Playback(changed, failed);
    this.playback.restMs = 600;
  }

  get lane(): Lane | undefined {
    return this.playback.lanes[0];
  }

  setRunning(running: boolean): void {
    this.playback.setRunning(running);
  }

  show(file: Uint8Array): void {
    this.queue = this.queue.then(() => this.load(file)).catch(this.failed);
  }

  close(): void {
    this.playback.setRunning(false);
    void this.queue.then(() => this.agent?.close());
  }

  private async load(file: Uint8Array): Promise<void> {
    if (this.agent) return this.agent.ask((thinker) => thinker.update(file));
    this.agent = await Agent.open("the model in training", Promise.resolve(file));
    const { game, play } = this.agent.info;
    this.playback.speed = movesPerSecond * games[game].pace;
    // A narrow search leaves the processor to the learner, and shows the network's own judgement.
    await this.playback.start({ seed: 1, options: { width: Math.min(play.width, 4) } }, [this.agent]);
  }
}
