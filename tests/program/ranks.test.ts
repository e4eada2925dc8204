// Several MPI ranks on this machine must give exactly what one process does.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { at, folder, launch, program, readJson, report } from "./program.ts";

const ranks = (count, ...args) => ["-n", count, program, ...args].map(String);
const mpirun = (count, ...args) =>
  spawnSync("mpirun", ranks(count, ...args), { cwd: folder, encoding: "utf8" });

function reportOnRanks(count, ...args) {
  const { status, stdout, stderr } = mpirun(count, ...args, "--json");
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

const untimed = (value) => JSON.stringify(value, (key, item) => (key.startsWith("cpu_") ? undefined : item));

test.each([
  ["dt-10", "--games", 41, "--max-lines", 300],
  ["mini", "--games", 3000],
  ["keys", "--games", 2, "--max-lines", 3],
])("eval %s", (...args) => {
  expect(untimed(reportOnRanks(3, "eval", ...args))).toBe(untimed(report("eval", ...args)));
});

test("a match stops at the same game", () => {
  const args = ["match", "versus", "marathon", "--width", 2, "--games", 200, "--sprt", "0,50"];
  const alone = report(...args);
  expect(alone.games).toBeLessThan(200);
  expect(untimed(reportOnRanks(3, ...args))).toBe(untimed(alone));
});

test("ranks start protocol bots of their own", () => {
  const bot = `tbp:"${program}" tbp marathon --width 1`;
  const args = ["match", "versus", bot, "--width", 1, "--games", 4];
  expect(untimed(reportOnRanks(2, ...args))).toBe(untimed(report(...args)));
});

const settings = ["population=120", "fitness.max_pieces=150", "evaluation.count=12", "evaluation.games=3"];
const evolve = (out) => [
  ...["train", "linear", "--out", out, "--steps", 24],
  ...[...settings, "evaluation.play.max_lines=20"].flatMap((setting) => ["--set", setting]),
];
const model = (out) => untimed(readJson(`${out}/model.json`));

/** The processes under this one that run the program. */
function descendants(pid) {
  const children = spawnSync("pgrep", ["-P", String(pid)], { encoding: "utf8" }).stdout.split("\n");
  return children.filter(Boolean).flatMap((child) => {
    const name = execFileSync("ps", ["-o", "comm=", "-p", child], { encoding: "utf8" });
    return name.trim().endsWith("afterstate") ? [Number(child)] : descendants(child);
  });
}

test("evolution ends with the same model, even after losing a rank", async () => {
  report(...evolve("alone"));
  reportOnRanks(3, ...evolve("spread"));
  expect(model("spread")).toBe(model("alone"));

  const { child, exited } = launch("mpirun", ...ranks(3, ...evolve("lost")));
  await new Promise((resolve) => child.stderr.once("data", resolve));
  process.kill(descendants(child.pid).at(-1), "SIGKILL");
  expect((await exited)[0]).toBeGreaterThan(0);
  expect(readFileSync(at("lost/log.jsonl"), "utf8").split("\n").length).toBeLessThan(12);
  reportOnRanks(2, ...evolve("lost"), "--resume");
  expect(model("lost")).toBe(model("alone"));
}, 120_000);

test("Ctrl-C saves a run on several ranks", async () => {
  const { child, exited } = launch("mpirun", ...ranks(2, ...evolve("stopped")));
  await new Promise((resolve) => child.stderr.once("data", resolve));
  child.kill("SIGINT");
  await exited;
  const { steps } = readJson("stopped/model.json").training.curve.at(-1);
  expect(steps).toBeGreaterThan(0);
  expect(steps).toBeLessThan(24);
});

test("a mistake is reported once, and ends every rank", () => {
  for (const [args, cause] of [
    [["eval", "nothing"], "no file or shipped model"],
    [["train", "marathon", "--out", "none"], "only evolution"],
  ]) {
    const { status, stderr } = mpirun(3, ...args);
    expect(status).toBeGreaterThan(0);
    expect(stderr.match(/^afterstate: .*/gm)).toEqual([expect.stringContaining(cause)]);
  }
  expect(existsSync(at("none"))).toBe(false);
});
