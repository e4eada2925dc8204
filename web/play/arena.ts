// The real-time rules, as WebAssembly on the page's own thread.
import createArena, { type MainModule } from "#wasm/arena.js";
import arenaUrl from "#wasm/arena.wasm?url";
import { compiled } from "../engine/code";
import { instantiate } from "../engine/instantiate";

/** A fresh instance, whose memory is freed along with whoever holds it. */
export async function openArena(): Promise<MainModule> {
  return instantiate(createArena, await compiled(arenaUrl));
}
