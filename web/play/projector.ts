// One replay and its playhead. It lives in a worker, since checking or rewinding a long game takes seconds.
import createArena, { type Replay } from "#wasm/arena.js";
import { instantiate } from "../engine/instantiate";
import type { BoutView } from "../engine/types";

export class Projector {
  /** At its start, and left there: a copy of it is what plays. */
  private replay!: Replay;
  private playhead?: Replay;
  private time = 0;

  /** Gives its length in milliseconds. Fails unless the file's keys lead to the result that it claims. */
  async open(code: WebAssembly.Module, file: Uint8Array): Promise<number> {
    this.replay = new (await instantiate(createArena, code)).Replay(file);
    return this.replay.duration();
  }

  viewAt(time: number): BoutView {
    if (!this.playhead || time < this.time) {
      this.playhead?.delete();
      this.playhead = this.replay.copy();
    }
    this.time = time;
    return JSON.parse(this.playhead.viewAt(time));
  }
}
