// Training in a worker, a slice at a time, saved as it goes.
import labUrl from "#wasm/lab.wasm?url";
import { compiled } from "../engine/code";
import { spawn } from "../engine/spawn";
import type { Trainer } from "../engine/trainer";
import workerUrl from "../engine/trainer.worker?worker&url";
import type { Progress, Recipe } from "../engine/types";
import type { Run, RunListener } from "./run";

const sliceMs = 200;
/** Writing out a model or a checkpoint stops the learner, so each is given at most this share of the time. */
const choreShare = 0.05;

/** The last save of a view that has gone, which the next one must not read ahead of. */
let leaving: Promise<unknown> = Promise.resolve();

export class PageRun implements Run {
  recipes: Recipe[] = [];
  progress?: Progress;
  running = false;
  /** It goes on for a moment after a pause, to finish its slice and save. */
  working = false;
  /** Why the run is not being saved, if it is not. */
  unsaved?: unknown;

  private readonly worker = spawn<Trainer>(workerUrl);
  private loop: Promise<void> = Promise.resolve();
  private readonly due = { show: 0, save: 0 };

  constructor(private readonly listener: RunListener) {}

  async open(): Promise<void> {
    const { remote, guard } = this.worker;
    const recipes = await guard(remote.open(await compiled(labUrl)));
    await leaving;
    try {
      this.progress = await guard(remote.resume());
    } finally {
      this.recipes = recipes;
      this.listener.changed();
    }
    if (this.progress) await this.show();
  }

  async start(recipe: Recipe): Promise<void> {
    this.progress = await this.worker.guard(this.worker.remote.start(recipe));
    await this.show();
    this.setRunning(true);
  }

  setRunning(running: boolean): void {
    this.running = running;
    this.listener.changed();
    if (!running) return;
    this.loop = this.loop
      .then(() => this.work())
      .catch((error: unknown) => {
        this.working = false;
        this.setRunning(false);
        this.listener.failed(error);
      });
  }

  async discard(): Promise<void> {
    this.setRunning(false);
    await this.loop;
    await this.worker.guard(this.worker.remote.discard());
    this.progress = undefined;
    this.listener.changed();
  }

  best(): Promise<Uint8Array<ArrayBuffer>> {
    return this.worker.guard(this.worker.remote.bestModel());
  }

  close(): void {
    this.running = false;
    leaving = this.loop.then(() => this.worker.stop());
  }

  private async work(): Promise<void> {
    while (this.running) {
      this.working = true;
      this.progress = await this.worker.guard(this.worker.remote.work(sliceMs));
      if (this.progress.done) this.running = false;
      const last = !this.running;
      await this.chore("show", 500, last, () => this.show());
      await this.chore("save", 3000, last, () => this.save());
      if (!last && !this.running) await this.save();
      this.working = this.running;
      this.listener.changed();
    }
  }

  /** Does it if it is due, and always after the last slice. */
  private async chore(
    name: keyof typeof this.due,
    restMs: number,
    last: boolean,
    act: () => Promise<void>,
  ): Promise<void> {
    const began = performance.now();
    if (!last && began < this.due[name]) return;
    await act();
    this.due[name] = began + Math.max(restMs, (performance.now() - began) / choreShare);
  }

  private async show(): Promise<void> {
    const { remote, guard } = this.worker;
    this.listener.model(await (this.progress?.done ? this.best() : guard(remote.currentModel())));
  }

  private async save(): Promise<void> {
    this.unsaved = await this.worker.guard(this.worker.remote.save()).catch((error: unknown) => error);
  }
}
