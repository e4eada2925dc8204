// A replay that has been checked, in a worker of its own.
import arenaUrl from "#wasm/arena.wasm?url";
import { compiled } from "../engine/code";
import { spawn } from "../engine/spawn";
import type { BoutView } from "../engine/types";
import type { Projector } from "./projector";
import workerUrl from "./projector.worker?worker&url";

export interface Replay {
  /** In milliseconds. */
  duration: number;
  viewAt(time: number): Promise<BoutView>;
  close(): void;
}

/** Fails, leaving nothing behind, unless the file's keys lead to the result that it claims. */
export async function openReplay(file: Uint8Array): Promise<Replay> {
  const { remote, guard, stop } = spawn<Projector>(workerUrl);
  try {
    const duration = await guard(remote.open(await compiled(arenaUrl), file));
    return { duration, viewAt: (time) => guard(remote.viewAt(time)), close: stop };
  } catch (error) {
    stop();
    throw error;
  }
}
