// The build steps. Each does only the work that is out of date.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { announce, root, run } from "./process.mjs";

export async function configure(preset) {
  await run("cmake", ["--preset", preset], { capture: true });
}

/** Builds the given targets of a CMake preset, or all of them. */
export async function compile(preset, ...targets) {
  await configure(preset);
  await run("cmake", ["--build", "--preset", preset, ...targets.flatMap((target) => ["--target", target])]);
}

export async function buildProgram() {
  announce("Building the program");
  await compile("native", "afterstate");
}

export async function buildWasm(...targets) {
  const first = !existsSync(join(root, "build", "wasm"));
  announce(
    `Building the WebAssembly engine${first ? " (the first link also builds system libraries: 2-3 min)" : ""}`,
  );
  await compile("wasm", ...targets);
}

export async function buildSite() {
  await buildWasm();
  announce("Building the site");
  for (const mode of ["production", "bot"])
    await run("vite", ["build", "--mode", mode, "--logLevel", "warn"]);
}
