// The engine's WebAssembly, fetched and compiled once for every worker and every element on the page.
import engineUrl from "#wasm/engine.wasm?url";
import { downloadWasm } from "./download";

let compiled: Promise<WebAssembly.Module> | undefined;

export function engineCode(): Promise<WebAssembly.Module> {
  compiled ??= downloadWasm(engineUrl)
    .then((bytes) => WebAssembly.compile(bytes))
    .catch((error: unknown) => {
      compiled = undefined;
      throw error;
    });
  return compiled;
}
