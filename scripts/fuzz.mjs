// Runs the libFuzzer targets of tests/fuzz, each from samples of what it reads.
//
//   npm run fuzz -- [--seconds N] [TARGET...]
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { gunzipSync } from "node:zlib";
import { compile } from "./build.mjs";
import { announce, Failure, root, run } from "./process.mjs";

function filesIn(folder, pattern) {
  const names = readdirSync(join(root, folder)).filter((name) => pattern.test(name));
  return names.map((name) => {
    const bytes = readFileSync(join(root, folder, name));
    return name.endsWith(".gz") ? gunzipSync(bytes) : bytes;
  });
}

const stored = (pattern) => filesIn("tests/files/version-1", pattern);
const rows = ["##........", "#...######", "##.#######"];

function conversation(randomizer) {
  const cells = (y) => [...(rows.at(-1 - y) ?? "..........")].map((cell) => (cell === "#" ? "G" : null));
  const board = Array.from({ length: 40 }, (_, y) => cells(y));
  const move = { location: { type: "T", orientation: "south", x: 2, y: 1 }, spin: "full" };
  return JSON.stringify([
    { type: "rules" },
    { type: "start", hold: null, queue: [..."OTI"], combo: 0, back_to_back: false, board, randomizer },
    { type: "suggest", incoming: 2 },
    { type: "play", move },
    { type: "new_piece", piece: "L" },
    { type: "suggest" },
    { type: "stop" },
  ]);
}

const samples = {
  model: () => [...stored(/^(dense|sparse)\.json/), ...filesIn("models", /^(bcts|dt-10|mini|neural)\.json$/)],
  onnx: () => [...stored(/\.onnx/), ...filesIn("tests/files", /\.onnx$/)],
  recipe: () => filesIn("trainer/recipes", /\.json$/),
  checkpoint: () => stored(/\.cbor/),
  replay: () => stored(/^replay/),
  protocol: () => [
    conversation({ type: "seven_bag", bag_state: [..."LJSZ"] }),
    conversation({ type: "general_bag", filled_bag: { L: 1, J: 2 }, current_bag: { L: 1 } }),
  ],
  board: () => [rows.join("\n"), "####.#####\r\n".repeat(30)],
  position: () =>
    [rows, Array(19).fill(rows[2])].map((board) =>
      JSON.stringify({
        board: board.join("\n"),
        queue: "TI",
        hold: "O",
        hold_used: false,
        bag: "LJ",
        combo: 1,
        pending: 3,
      }),
    ),
};

export async function fuzz(args) {
  const options = { seconds: { type: "string", default: "60" } };
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  if (!/^[1-9]\d*$/.test(values.seconds)) throw new Failure("--seconds must be a whole number above 0.");
  const targets = positionals.length > 0 ? positionals : Object.keys(samples);
  if (!targets.every((target) => Object.hasOwn(samples, target))) {
    throw new Failure(`The targets are: ${Object.keys(samples).join(", ")}.`);
  }

  announce("Building the fuzz targets");
  await compile("fuzz", ...targets.map((target) => `fuzz_${target}`));
  for (const target of targets) {
    announce(`Fuzzing ${target} for ${values.seconds} seconds`);
    const corpus = join("build/fuzz/corpus", target);
    mkdirSync(join(root, corpus), { recursive: true });
    const seeds = samples[target]();
    for (const [i, seed] of seeds.entries()) writeFileSync(join(root, corpus, `sample-${i}`), seed);
    await run(join(root, `build/fuzz/tests/fuzz/fuzz_${target}`), [
      `-max_total_time=${values.seconds}`,
      `-max_len=${Math.max(...seeds.map((seed) => seed.length)) + 4096}`,
      `-artifact_prefix=build/fuzz/${target}-`,
      "-timeout=60",
      "-rss_limit_mb=4096",
      "-entropic_scale_per_exec_time=1",
      "-verbosity=0",
      "-print_funcs=0",
      "-print_final_stats=1",
      corpus,
    ]);
  }
}
