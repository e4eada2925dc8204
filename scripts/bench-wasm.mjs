// Measures the WebAssembly build under Node, on the same work as `afterstate bench`.
//
//   npm run bench:wasm -- [--model FILE] [--seconds N] [--json]
//   npm run bench:wasm -- --levels GAMES     plays each of the page's levels against the one below it
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import createLab from "../build/wasm/wasm/lab.js";
import { instantiate } from "../web/engine/instantiate.ts";
import { root } from "./process.mjs";

const { values: options } = parseArgs({
  options: {
    model: { type: "string", default: join(root, "models", "versus.json") },
    seconds: { type: "string", default: "1" },
    levels: { type: "string" },
    json: { type: "boolean", default: false },
  },
});

const lab = await instantiate(
  createLab,
  await WebAssembly.compile(readFileSync(join(root, "build/wasm/wasm/lab.wasm"))),
);
const bench = new lab.Bench(readFileSync(resolve(process.env.INIT_CWD ?? ".", options.model)));
const { jobs, skills, inputs: _, ...report } = JSON.parse(bench.contents());

/** Work done for each second of this thread's processor time. */
function rate(job, seconds) {
  const now = () => process.threadCpuUsage().user / 1e6;
  const started = now();
  let count = 0;
  do count += bench.run(job);
  while (now() - started < seconds || now() === started);
  return Math.round(count / (now() - started));
}

function timeJobs(seconds) {
  for (const [job, { name, unit }] of jobs.entries()) {
    rate(job, seconds / 2); // Gives V8 time to optimise.
    report[`${name}_${unit}_per_second`] = rate(job, seconds);
  }
  report.signature = BigInt.asUintN(64, lab.rulesSignature()).toString(16).padStart(16, "0");
}

function sparLevels(games) {
  for (let upper = 1; upper < skills.length; upper++) {
    const results = Array.from({ length: games }, (_, seed) =>
      JSON.parse(bench.spar(upper, upper - 1, seed)),
    );
    const total = (figure) => results.reduce((sum, result) => sum + figure(result), 0);
    const seconds = total((result) => result.time_ms) / 1000;
    const pace = (seat) => (total((result) => result.pieces[seat]) / seconds).toFixed(2);
    report[`${skills[upper]} against ${skills[upper - 1]}`] =
      `${total((result) => Number(result.winner === 0))} wins in ${games} games of ${Math.round(seconds / games)} s; ` +
      `${pace(0)} and ${pace(1)} pieces a second`;
  }
}

if (options.levels) sparLevels(Number(options.levels));
else timeJobs(Number(options.seconds));

if (options.json) console.log(JSON.stringify(report));
else
  for (const [key, value] of Object.entries(report)) console.log(key.replaceAll("_", " ").padEnd(34), value);
