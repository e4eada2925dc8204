// Times the engine in a browser, and ONNX Runtime Web on the same models in the same page.
import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { serve } from "../tests/browser/site.ts";
import { root } from "./process.mjs";

const models = ["versus", "marathon", "classic", "linear", "neural", "keys", "mini"];
/** The rows that the page's search gives ONNX Runtime at a time. */
const graphBatchRows = 4096;

/** Runs in the page. Gives each job's work a second, and the mean rows of ONNX Runtime's batches. */
async function measure(name, batchRows) {
  const address = (path) => new URL(path, location.href).href;
  const bytes = async (path) => new Uint8Array(await (await fetch(path)).arrayBuffer());
  async function rate(work) {
    let [count, started] = [0, 0];
    // The first round gives V8 time to optimise.
    for (const span of [700, 1500]) {
      [count, started] = [0, performance.now()];
      while (performance.now() - started < span) count += await work();
    }
    return (1000 * count) / (performance.now() - started);
  }

  const code = await WebAssembly.compile(await bytes("build/wasm/wasm/lab.wasm"));
  const lab = await (await import(address("build/wasm/wasm/lab.js"))).default({
    instantiateWasm: (imports, receive) => WebAssembly.instantiate(code, imports).then(receive),
  });
  const bench = new lab.Bench(await bytes(`models/${name}.json`));
  const { jobs, inputs } = JSON.parse(bench.contents());
  const rates = {};
  for (const [number, job] of jobs.entries()) {
    if (job.name !== "perft" || name === "versus") rates[job.name] = await rate(() => bench.run(number));
  }

  const ort = await import(address("node_modules/onnxruntime-web/dist/ort.wasm.bundle.min.mjs"));
  ort.env.wasm.numThreads = 1;
  ort.env.wasm.wasmBinary = await bytes("node_modules/onnxruntime-web/dist/ort-wasm-simd-threaded.wasm");
  const session = await ort.InferenceSession.create(await bytes(`build/bench/${name}.onnx`));
  const tensors = bench
    .questions(batchRows)
    .map((rows) => new ort.Tensor(rows, [rows.length / inputs, inputs]));
  const rows = tensors.reduce((sum, tensor) => sum + tensor.dims[0], 0);
  const graph = await rate(async () => {
    for (const tensor of tensors) await session.run({ [session.inputNames[0]]: tensor });
    return rows;
  });
  return { rates, graph, batch: rows / tensors.length };
}

/** A list of [what was measured, the figure]. */
export async function engineRates(browser) {
  const brief = (rate) => Math.round(Number(rate.toPrecision(3))).toLocaleString("en");
  const site = await serve((path) => (path.endsWith("/") ? "<!doctype html>" : undefined), root);
  const page = await browser.newPage();
  const lines = [];
  mkdirSync(join(root, "build/bench"), { recursive: true });
  for (const name of models) {
    execFileSync(join(root, "build/bin/afterstate"), [
      "convert",
      name,
      join(root, `build/bench/${name}.onnx`),
    ]);
    await page.goto(site.address);
    const { rates, graph, batch } = await page.evaluate(measure, name, graphBatchRows);
    for (const [job, rate] of Object.entries(rates)) lines.push([`${name}: ${job}, a second`, brief(rate)]);
    lines.push([
      `${name}: ONNX Runtime Web, rows a second`,
      `${brief(graph)} in batches of ${Math.round(batch)}; the engine is ${(rates.inference / graph).toFixed(1)}x`,
    ]);
  }
  await page.close();
  site.close();
  return lines;
}
