// The native and WebAssembly builds are one engine.
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { report, root } from "../program/program";
import { compile, thinkerFor } from "./engine";
import { disagreements, shipped } from "./models";

const models = readdirSync(join(root, "models")).map((file) => file.replace(/\.json$/, ""));

test("both builds give the same signature for the rules", () => {
  const script = join(root, "scripts", "bench-wasm.mjs");
  const wasm = JSON.parse(
    execFileSync(process.execPath, [script, "--seconds", "0", "--json"], { encoding: "utf8" }),
  );
  const native = report("bench", "--seconds", 0.01);
  expect(wasm.signature).toMatch(/^[0-9a-f]{16}$/);
  expect(wasm.signature).toBe(native.signature);
  expect(wasm.vector_instructions).toBe("wasm");
  expect(Object.keys(wasm)).toEqual(Object.keys(native));
});

test.each([
  [1, "LSZOTJ"],
  [Number.MAX_SAFE_INTEGER, "OTJLSZ"],
])("seed %d deals its golden pieces in both builds", async (seed, pieces) => {
  const { view } = await (await thinkerFor("versus")).start({ seed, options: { previews: 0 } });
  expect(view.position.queue).toBe(pieces);
  expect(report("inspect", shipped("versus"), "--q", "--seed", seed).q.position.queue).toBe(pieces);
});

test.each(models)("%s plays the same game in both builds, and values it alike", async (name) => {
  const moves = name.startsWith("mini") ? 9 : 60;
  const native = report("inspect", shipped(name), "--q", "--seed", 1, "--moves", moves, "--width", 4).q;
  const thinker = await thinkerFor(name);
  await thinker.start({ seed: 1, options: { width: 4 } });
  const { view } = await thinker.goTo(moves);

  for (const part of ["rows", "heights", "position", "piece", "totals"])
    expect(view[part]).toEqual(native[part]);
  expect(view.choices).toHaveLength(native.choices.length);
  expect(view.choices.length).toBeGreaterThan(3);
  expect(disagreements(view.choices, native.choices)).toEqual([]);
});

test.each(["engine", "arena", "lab", "bot"])(
  "the memory of %s is unshared, and capped low enough for a phone",
  async (name) => {
    const code = await compile(name);
    const unused = new Proxy({}, { get: () => () => {} });
    const { exports } = await WebAssembly.instantiate(code, new Proxy({}, { get: () => unused }));
    const memory = Object.values(exports).find((value) => value instanceof WebAssembly.Memory);
    expect(memory.buffer).toBeInstanceOf(ArrayBuffer);
    expect(() => memory.grow(2 ** 29 / 2 ** 16)).toThrow(/maximum/i);
  },
);

test("the engine's errors reach JavaScript with their messages, however many there are", async () => {
  const thinker = await thinkerFor("marathon");
  const position = { board: "", queue: "TX", hold: "", pending: 0 };
  // An exception that leaked its stack frames would overflow the stack long before this many.
  for (let i = 0; i < 5000; i++) {
    try {
      thinker.start({ seed: 1, position });
    } catch {}
  }
  expect(() => thinker.start({ seed: 1, position })).toThrow(/X/);
  expect((await thinker.start({ seed: 1 })).view.choices.length).toBeGreaterThan(0);
});
