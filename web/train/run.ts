// What the Train view shows: a run of training, in the page or in a folder that the program is writing.
import type { Progress } from "../engine/types";

export interface Run {
  /** Absent until there is something to show. */
  readonly progress?: Progress;
  /** The JSON file of the best model so far. */
  best(): Promise<Uint8Array<ArrayBuffer>>;
  close(): void;
}

export interface RunListener {
  changed(): void;
  /** A newer JSON model to put on show. */
  model(file: Uint8Array): void;
  failed(error: unknown): void;
}
