// One training run. It lives in a worker, and does a slice of work for each call.
import createLab, { type MainModule, type Training } from "#wasm/lab.js";

import { deleteCheckpoint, loadCheckpoint, saveCheckpoint } from "../storage/checkpoint";

import { instantiate } from "./instantiate";
import type { Progress, Recipe } from "./types";

export class Trainer {
  private lab!: MainModule;
  private training?: Training;

  /** Gives the recipes. */
  async open(code: WebAssembly.Module): Promise<Recipe[]> {
    this.lab = await instantiate(createLab, code);
    return JSON.parse(this.lab.recipes());
  }

  start(recipe: Recipe): Progress {
    return this.adopt(this.lab.Training.start(JSON.stringify(recipe)));
  }

  /** Takes up the saved run, if there is one and this browser lets us read it. */
  async resume(): Promise<Progress | undefined> {
    const checkpoint = await loadCheckpoint().catch(() => undefined);
    return checkpoint && this.adopt(this.lab.Training.resume(checkpoint));
  }

  /** Works for about this long, or until the curve gains a point. */
  work(milliseconds: number): Progress {
    const deadline = performance.now() + milliseconds;
    for (let stop = false; !stop; ) {
      const before = performance.now();
      const evaluated = this.run.advance();
      const after = performance.now();
      this.run.addCpuSeconds((after - before) / 1000);
      stop = evaluated || after > deadline || this.run.done();
    }
    return JSON.parse(this.run.progress());
  }

  async save(): Promise<void> {
    if (this.training) await saveCheckpoint(this.training.checkpoint());
  }

  async discard(): Promise<void> {
    this.training?.delete();
    this.training = undefined;
    await deleteCheckpoint().catch(() => {}); // Where storage is blocked, nothing was saved.
  }

  currentModel(): Uint8Array<ArrayBuffer> {
    return this.run.currentModel();
  }

  bestModel(): Uint8Array<ArrayBuffer> {
    return this.run.bestModel();
  }

  private get run(): Training {
    if (!this.training) throw new Error("No training has been started.");
    return this.training;
  }

  private adopt(training: Training): Progress {
    this.training?.delete();
    this.training = training;
    return JSON.parse(training.progress());
  }
}
