// Follows native training through the log and the best model that `afterstate watch` serves.
import { download } from "../engine/download";
import type { CurvePoint, ModelInfo, Progress, Recipe } from "../engine/types";
import type { Run, RunListener } from "./run";

const pollMs = 1500;

/** A line that is still being written is left for the next look. */
function readLog(bytes: Uint8Array): CurvePoint[] {
  const lines = new TextDecoder().decode(bytes).split("\n").slice(0, -1);
  return lines.filter((line) => line.trim()).map((line) => JSON.parse(line));
}

export class FolderRun implements Run {
  /** The newest best model's document, once the view has opened it. It says what the log does not. */
  info?: ModelInfo;
  /** False while the server does not answer, as after Ctrl-C. */
  reachable = true;

  private curve: CurvePoint[] = [];
  private file?: Uint8Array<ArrayBuffer>;
  private shownBest?: number;
  private timer?: ReturnType<typeof setTimeout>;
  private closed = false;

  constructor(
    private readonly folder: string,
    private readonly listener: RunListener,
  ) {
    void this.poll();
  }

  get progress(): Progress | undefined {
    if (!this.info) return undefined;
    const { recipe, metric = "value", step_name = "steps" } = this.info.training ?? {};
    const last = this.curve.at(-1);
    const steps = last?.steps ?? 0;
    const total = Number((recipe as Recipe | undefined)?.steps ?? steps);
    return {
      recipe: { name: this.info.name, description: this.info.description },
      steps,
      total_steps: total,
      step_name: String(step_name),
      cpu_seconds: Number(last?.cpu_seconds ?? 0),
      metric: String(metric),
      curve: this.curve,
      done: steps >= total,
    };
  }

  async best(): Promise<Uint8Array<ArrayBuffer>> {
    return this.file ?? this.fetch("model.json");
  }

  close(): void {
    this.closed = true;
    clearTimeout(this.timer);
  }

  private fetch(name: string): Promise<Uint8Array<ArrayBuffer>> {
    return download(new URL(this.folder.replace(/\/?$/, "/") + name, document.baseURI), {
      cache: "no-store",
    });
  }

  private async poll(): Promise<void> {
    try {
      this.curve = readLog(await this.fetch("log.jsonl"));
      const best = this.curve.findLast((point) => point.best)?.steps ?? 0;
      if (best !== this.shownBest) {
        this.file = await this.fetch("model.json");
        this.shownBest = best;
        if (!this.closed) this.listener.model(this.file);
      }
      this.reachable = true;
    } catch (error) {
      if (this.reachable && !this.file) this.listener.failed(error);
      this.reachable = false;
    }
    if (this.closed) return;
    this.listener.changed();
    this.timer = setTimeout(() => this.poll(), pollMs);
  }
}
