// What can happen to a long run: it is killed while it saves, its disk fills up, or it diverges.
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, statSync, watch } from "node:fs";
import { describe, expect, test } from "vitest";
import { at, canMount, folder, program, readJson, report, run, start, withMounts } from "./program.ts";

const files = ["checkpoint.cbor", "log.jsonl", "model.json", "model.onnx"];
const brief = "evaluation.count=40 evaluation.games=1";
const runs = {
  marathon: `steps=100000 games=64 evaluation.play.max_lines=8 ${brief}`,
  linear: `steps=40 population=20 elites=5 fitness.max_pieces=500 evaluation.play.max_pieces=50 ${brief}`,
  mini: "steps=300000 replay=300000 evaluation.count=40",
};

function train(recipe, out, settings = runs[recipe]) {
  const changes = settings.split(" ").flatMap((setting) => ["--set", setting]);
  return ["train", recipe, "--out", out, "--threads", "1", "--resume", ...changes];
}

/** All that a finished run has learned, without its record of time. */
function outcome(out) {
  const { network, training } = readJson(`${out}/model.json`);
  return JSON.stringify([network, training.curve.map((point) => ({ ...point, cpu_seconds: 0 }))]);
}

const unbroken = {};
function expectToFinishAsUnbroken(recipe, out) {
  unbroken[recipe] ??= report(...train(recipe, recipe)) && outcome(recipe);
  report(...train(recipe, out));
  expect(outcome(out) === unbroken[recipe]).toBe(true);
  expect(readdirSync(at(out)).sort()).toEqual(files);
}

/** Stops a new run with Ctrl-C after its first evaluation. */
async function begin(recipe, out) {
  const { child, exited } = start(...train(recipe, out));
  await once(child.stderr, "data");
  child.kill("SIGINT");
  expect(await exited).toEqual([130, null]);
}

function expectWholeModels(out) {
  for (const name of ["model.json", "model.onnx"]) {
    expect(report("inspect", `${out}/${name}`).training.steps).toBeGreaterThan(0);
  }
}

test.each(Object.keys(runs))("%s survives kill -9 as it writes each of its files", async (recipe) => {
  const out = `killed-${recipe}`;
  await begin(recipe, out);
  for (const file of files) {
    const watcher = watch(at(out), (_, name) => name?.startsWith(file) && child.kill("SIGKILL"));
    const { child, exited } = start(...train(recipe, out));
    const ending = await exited;
    watcher.close();
    expect(ending).toEqual([null, "SIGKILL"]);
    expectWholeModels(out);
  }
  expectToFinishAsUnbroken(recipe, out);
});

// The run's replay buffer grows, so there is room to save it as it is now, but not as it will be.
describe("a run that has no room left keeps its files whole, says why, and can be resumed", () => {
  async function runOutOfRoom(out, shell, script, cause) {
    await begin("mini", out);
    const kilobytes = Math.ceil(statSync(at(`${out}/checkpoint.cbor`)).size / 1024);
    const args = [...shell.slice(1), script(kilobytes), program, ...train("mini", "disk/run")];
    mkdirSync(at("disk"), { recursive: true });
    const { status, stderr } = spawnSync(shell[0], args, { cwd: folder, encoding: "utf8" });
    expect(status).toBe(1);
    expect(stderr).toMatch(new RegExp(`wins.*afterstate: cannot write .*${cause}.*--resume goes on`, "s"));
    expect(readdirSync(at(out)).sort()).toEqual(files);
    expectWholeModels(out);
    expectToFinishAsUnbroken("mini", out);
  }
  const moving = (out) => `mv ${out} disk/run && "$0" "$@"; status=$?; mv disk/run ${out}; exit $status`;

  test.runIf(canMount)("on a full disk", async () => {
    const script = (size) => `mount -t tmpfs -o size=${2 * size + 400}k none disk && ${moving("full")}`;
    await runOutOfRoom("full", withMounts, script, "No space left on device");
  });

  test("under a limit on the size of files", async () => {
    const script = (size) => `trap '' XFSZ; ulimit -f ${2 * size + 200}; ${moving("limited")}`;
    await runOutOfRoom("limited", ["sh", "-c"], script, "File too large");
  });
});

test("a run that diverges says so and keeps its best model, also when it is resumed", () => {
  const hidden = `hidden=[${Array(24).fill(32)}]`;
  report(...train("mini", "sound", `${hidden} steps=8000 learning_rate=0.001`));
  const reckless = [...train("mini", "diverged", "learning_rate=1"), "--from", "sound"];
  const attempt = () => {
    const { status, stderr } = run(...reckless);
    expect(status).toBe(1);
    expect(stderr).toMatch(/afterstate: .*diverged; try a lower learning_rate/);
    return outcome("diverged");
  };
  const first = attempt();
  const log = readFileSync(at("diverged/log.jsonl"), "utf8").trim().split("\n");
  const best = Math.max(...log.map((line) => JSON.parse(line).value));
  // How far so deep a network gets depends on rounding. One that has diverged keeps to a column, and wins 4.
  const { wins } = report("eval", "sound");
  expect(wins).toBeGreaterThan(4);
  expect(best).toBeGreaterThanOrEqual(wins);
  for (const name of ["model.json", "model.onnx"]) expect(report("eval", `diverged/${name}`).wins).toBe(best);
  expect(attempt() === first).toBe(true);
});
