// The one training run in progress.
import { transact } from "./database";

const key = "checkpoint";

export function loadCheckpoint(): Promise<Uint8Array | undefined> {
  return transact("training", "readonly", (store) => store.get(key));
}

export async function saveCheckpoint(checkpoint: Uint8Array): Promise<void> {
  await transact("training", "readwrite", (store) => store.put(checkpoint, key));
}

export function deleteCheckpoint(): Promise<void> {
  return transact("training", "readwrite", (store) => store.delete(key));
}
