// A model at work in a worker of its own. Whatever a file does there, the page and its other models carry on.
import type { Remote } from "comlink";
import runtimeUrl from "onnxruntime-web/ort-wasm-simd-threaded.wasm?url";
import engineUrl from "#wasm/engine.wasm?url";
import { compiled } from "./code";
import { downloadWasm } from "./download";
import { isOnnx } from "./file-kinds";
import onnxWorkerUrl from "./onnx.worker?worker&url";
import { type Spawned, spawn } from "./spawn";
import type { Thinker } from "./thinker";
import workerUrl from "./thinker.worker?worker&url";
import type { ModelInfo } from "./types";

/** A graph that takes this long over one decision is taken to hang. */
const patienceSeconds = 20;
/** Loading can hang too, since ONNX Runtime works out a graph's constants then. */
const openingSeconds = 60;

/** An ONNX graph that does not name its encoder, and that more than one could feed. */
export class SeveralEncoders extends Error {
  constructor(readonly encoders: string[]) {
    super(`It fits more than one encoder: ${encoders.join(", ")}.`);
  }
}

export class Agent {
  private lastCall: Promise<unknown> = Promise.resolve();

  private constructor(
    private readonly worker: Spawned<Thinker>,
    readonly info: ModelInfo,
    /** What the page calls it: the shipped name, or the file's. */
    readonly label: string,
  ) {}

  /** Fails, leaving nothing behind, unless the file is a model that can make a first move. */
  static async open(label: string, file: Promise<Uint8Array>, encoder?: string): Promise<Agent> {
    // Most files are JSON, so their worker starts while the file is still on its way.
    let worker = spawn<Thinker>(workerUrl);
    try {
      const [code, bytes] = await Promise.all([compiled(engineUrl), file]);
      let runtime: Uint8Array | undefined;
      if (isOnnx(bytes)) {
        worker.stop();
        worker = spawn<Thinker>(onnxWorkerUrl);
        runtime = await downloadWasm(runtimeUrl);
      }
      const info = await worker.guard<ModelInfo | string[]>(
        worker.remote.open(code, bytes, runtime, encoder),
        openingSeconds,
      );
      if (Array.isArray(info)) throw new SeveralEncoders(info);
      const agent = new Agent(worker, info, label);
      await agent.ask((thinker) => thinker.start({ seed: 0, options: { previews: 0 } }));
      return agent;
    } catch (error) {
      worker.stop();
      throw error;
    }
  }

  /** Calls run in the order in which they were asked. */
  ask<R>(call: (thinker: Remote<Thinker>) => Promise<R>): Promise<R> {
    const result = this.lastCall.then(() => this.worker.guard(call(this.worker.remote), patienceSeconds));
    this.lastCall = result.catch(() => {});
    return result;
  }

  close(): void {
    this.worker.stop();
  }
}
