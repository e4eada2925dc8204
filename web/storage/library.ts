// The visitor's own models, kept in their browser. The key holds all that a menu needs, so listing reads no file.
import type { GameName } from "../engine/types";
import { transact } from "./database";

/** `encoder` is there if the visitor had to choose one. */
export type Shelved = [label: string, game: GameName, ...encoder: string[]];

/** Empty where storage is blocked. */
export async function listModels(): Promise<Shelved[]> {
  return (await transact("models", "readonly", (store) => store.getAllKeys()).catch(() => [])) as Shelved[];
}

export async function readModel(key: Shelved): Promise<Uint8Array> {
  const file: Uint8Array | undefined = await transact("models", "readonly", (store) => store.get(key));
  if (!file) throw new Error("It is no longer in this browser's library.");
  return file;
}

/** Gives its key. Another file of the same name is never replaced: this one gets a number. */
export async function shelveModel(
  name: string,
  game: GameName,
  file: Uint8Array,
  encoder?: string,
): Promise<Shelved> {
  const shelved = await listModels();
  for (let copy = 1; ; copy++) {
    const key: Shelved = [copy === 1 ? name : `${name} (${copy})`, game];
    if (encoder) key.push(encoder);
    const namesake = shelved.find(([label]) => label === key[0]);
    if (!namesake) {
      await transact("models", "readwrite", (store) => store.add(file, key));
      return key;
    }
    if (namesake[2] === encoder && indexedDB.cmp(await readModel(namesake), file) === 0) return namesake;
  }
}

export function forgetModel(key: Shelved): Promise<void> {
  return transact("models", "readwrite", (store) => store.delete(key));
}
