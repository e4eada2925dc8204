// One model and the game that it is playing. It lives in a worker, and takes one call at a time.
import createEngine, { type MainModule, type Model, type Timeline } from "#wasm/engine.js";
import type { Graph, openGraph } from "./graph";
import { instantiate } from "./instantiate";

import type { Explanation, Frame, ModelInfo, ModernView, PlacementChoice, Setup } from "./types";

export class Thinker {
  private engine!: MainModule;
  private model!: Model;
  private graph?: Graph;
  private timeline?: Timeline;

  constructor(private readonly onnx?: typeof openGraph) {}

  /** An ONNX file comes with the `runtime` for it. If it needs an `encoder` named, this gives those that fit. */
  async open(
    code: WebAssembly.Module,
    file: Uint8Array,
    runtime?: Uint8Array,
    encoder = "",
  ): Promise<ModelInfo | string[]> {
    this.engine = await instantiate(createEngine, code);
    if (this.onnx && runtime) {
      const graph = await this.onnx(file, runtime);
      const fitting: string[] = JSON.parse(
        this.engine.encodersFor(graph.sparse, graph.inputs, graph.outputs),
      );
      if (!graph.document && !encoder && fitting.length > 1) return fitting;
      this.model = this.engine.Model.fromGraph(
        graph.sparse,
        graph.inputs,
        graph.outputs,
        graph.document,
        encoder,
      );
      this.graph = graph;
    } else {
      this.model = this.engine.Model.fromJson(file);
    }
    return { ...JSON.parse(this.model.document()), runtime: this.graph ? "onnx" : "engine" };
  }

  /** Carries on the same game with a later version of the same JSON model. */
  update(file: Uint8Array): void {
    const model = this.engine.Model.fromJson(file);
    this.model.delete();
    this.model = model;
  }

  start(setup: Setup): Promise<Frame> {
    const timeline = new this.engine.Timeline(this.model, JSON.stringify(setup));
    this.timeline?.delete();
    this.timeline = timeline;
    return this.frame();
  }

  goTo(move: number): Promise<Frame> {
    this.game.goTo(move);
    return this.frame();
  }

  choose(rank: number): Promise<Frame> {
    this.game.choose(rank);
    return this.frame();
  }

  explain(rank: number): Explanation | undefined {
    return this.graph ? undefined : JSON.parse(this.game.explain(this.model, rank));
  }

  /** The first choices of another game, which leaves the present one as it is. */
  async rank(setup: Setup): Promise<PlacementChoice[]> {
    const timeline = new this.engine.Timeline(this.model, JSON.stringify(setup));
    try {
      return ((await this.think(timeline)) as Frame<ModernView>).view.choices;
    } finally {
      timeline.delete();
    }
  }

  private get game(): Timeline {
    if (!this.timeline) throw new Error("No game has been started.");
    return this.timeline;
  }

  private async think(timeline: Timeline): Promise<Frame> {
    if (this.graph) {
      for (let rows = timeline.question(); rows; rows = timeline.question()) {
        timeline.answer(await this.graph.run(rows, this.model.rowWidth()));
      }
    } else {
      timeline.think(this.model);
    }
    return JSON.parse(timeline.frame());
  }

  private async frame(): Promise<Frame> {
    const frame = await this.think(this.game);
    if (!frame.over) frame.explanation = this.explain(0);
    return frame;
  }
}
