// The WebAssembly engine under Node, through the same classes as the page.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Thinker } from "../../web/engine/thinker";
import { root } from "../program/program";
import { shipped } from "./models";

export const compile = (name) =>
  WebAssembly.compile(readFileSync(join(root, `build/wasm/wasm/${name}.wasm`)));
const code = await compile("engine");

/** Takes a shipped model's name, or a file's bytes. */
export async function thinkerFor(model) {
  const thinker = new Thinker();
  await thinker.open(code, typeof model === "string" ? readFileSync(shipped(model)) : model);
  return thinker;
}
