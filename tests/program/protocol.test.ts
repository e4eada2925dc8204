import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { describe, expect, test, vi } from "vitest";
import { at, program, refusal, report, start } from "./program.ts";

const emptyBoard = Array.from({ length: 40 }, () => Array(10).fill(null));
const fresh = { type: "start", hold: null, combo: 0, back_to_back: false, board: emptyBoard };

async function greeted(...args) {
  const { child, exited, nextLine } = start("tbp", "versus", ...args);
  const send = (...messages) => child.stdin.write(messages.map((m) => `${JSON.stringify(m)}\n`).join(""));
  const ask = async (...messages) => {
    send(...messages);
    return JSON.parse(await nextLine());
  };
  expect(await ask()).toMatchObject({
    type: "info",
    name: "Afterstate",
    features: ["randomizer", "move_info"],
  });
  expect(await ask({ type: "rules", randomizer: "from the future", extra: 1 })).toEqual({ type: "ready" });
  return { child, exited, send, suggest: (...messages) => ask(...messages, { type: "suggest" }), ask };
}

describe("the bot", () => {
  test("plays from a queue of any length, ignores what it does not know, and quits", async () => {
    const { child, exited, send, suggest } = await greeted("--width", 4);
    child.stdin.write("not JSON\n\n");
    const lone = await suggest({ type: "novel" }, { ...fresh, queue: ["O"], novel: true });
    expect(lone.moves).toHaveLength(9);
    expect(lone.moves[0]).toMatchObject({ location: { type: "O", y: 0 }, spin: "none" });

    const long = await suggest({ type: "stop" }, { ...fresh, queue: [..."IOTLJSZ".repeat(30)] });
    expect(long.move_info.depth).toBe(24);
    expect(long.move_info.nodes).toBeGreaterThan(1000);
    expect((await suggest({ ...fresh, queue: [] })).moves).toEqual([]);
    send({ type: "quit" });
    expect(await exited).toEqual([0, null]);
  });

  test("follows a hold, new pieces and the bag, to the position that a fresh start describes", async () => {
    const { suggest } = await greeted("--width", 4);
    const followed = await suggest(
      { ...fresh, queue: [..."TOI"], randomizer: { type: "seven_bag", bag_state: [..."LJSZ"] } },
      { type: "play", move: { location: { type: "O", orientation: "south", x: 1, y: 1 }, spin: "none" } },
      { type: "new_piece", piece: "S" },
    );
    const board = emptyBoard.map((row, y) => row.map((_, x) => (x < 2 && y < 2 ? "O" : null)));
    const filled_bag = Object.fromEntries([..."IOTLJSZ"].map((piece) => [piece, 1]));
    const randomizer = { type: "general_bag", filled_bag, current_bag: { L: 1, J: 1, Z: 1 } };
    const described = await suggest({ ...fresh, board, hold: "T", queue: [..."IS"], randomizer });
    expect(followed.moves).toEqual(described.moves);
    expect(followed.move_info.extra).toBe(described.move_info.extra);
  });

  test("heeds incoming garbage", async () => {
    const { ask } = await greeted("--ms", 2);
    const board = emptyBoard.map((row, y) => row.map((_, x) => (x < 9 && y < 12 ? "G" : null)));
    const { moves } = await ask(
      { ...fresh, board, hold: "I", queue: [..."SZO"] },
      { type: "suggest", incoming: 11 },
    );
    expect(moves[0].location).toMatchObject({ type: "I", x: 9 });
  });
});

describe("a match", () => {
  test("over the protocol is the same as in the program", () => {
    const args = ["marathon", "--games", 4, "--width", 2, "--max-pieces", 300];
    const direct = report("match", "versus", ...args, "--threads", 1);
    const remote = report("match", `tbp:'${program}' tbp versus --width 2`, ...args);
    expect(direct.wins + direct.losses + direct.unfinished).toBe(4);
    expect(remote).toMatchObject({
      wins: direct.wins,
      losses: direct.losses,
      a: { pieces: direct.a.pieces },
    });
    expect(remote.a.attack_per_piece).toBe(direct.a.attack_per_piece);
    expect(remote.a.cpu_ms_per_piece).toBeGreaterThan(0);
  });

  test("between equals is level, since each seed is played both ways round", () => {
    const { wins, losses, elo, intervals } = report("match", "versus", "versus", "--games", 6, "--width", 1);
    expect([wins, losses, elo]).toEqual([3, 3, 0]);
    expect(intervals.elo[0]).toBeLessThan(0);
    expect(intervals.elo[1]).toBeGreaterThan(0);
  });

  test("stops early once a wider search has shown that it is stronger", () => {
    const result = report("match", "versus", "versus", "--games", 1000, "--width", "8,1", "--sprt", "0,150");
    expect(result.sequential_test).toContain("150");
    expect(result.games).toBeLessThan(200);
  });

  const greeting = `echo '{"type":"info"}'; echo '{"type":"ready"}'`;
  const suggesting = (x, y, spin) => {
    const moves = [..."IOTLJSZ"].map((type) => ({ location: { type, orientation: "north", x, y }, spin }));
    return `${greeting}; echo '${JSON.stringify({ type: "suggestion", moves })}'; cat >/dev/null`;
  };
  test.each([
    ["hangs", "sleep 60", "did not answer in time"],
    ["chatters for ever", `yes '{"type":"news"}'`, "did not answer in time"],
    ["crashes", `${greeting}; kill -9 $$`, "exited"],
    ["prints rubbish", "echo hello; cat >/dev/null", "not a message: hello"],
    ["floats a piece", suggesting(4, 10, "none"), "illegal move"],
    ["claims a spin", suggesting(4, 0, "full"), "with spin full"],
  ])("is forfeited by a bot that %s", (_, script, reason) => {
    const timeout = reason.includes("in time") ? 0.2 : 10;
    const result = report("match", "marathon", `tbp:${script}`, "--games", 1, "--timeout", timeout);
    expect(result.wins).toBe(1);
    expect(Object.keys(result.b.forfeits)[0]).toContain(reason);
  });

  test.each(["ends", "is killed"])("leaves no process behind when it %s", async (ending) => {
    const file = at(`${ending}.pid`);
    const bot = `tbp:sleep 60 & echo $! > '${file}.part'; mv '${file}.part' '${file}'; ${ending === "ends" ? "echo bye;" : ""} wait`;
    const { child, exited } = start("match", "marathon", bot, "--games", 1, "--timeout", 60);
    await vi.waitUntil(() => existsSync(file), { timeout: 20_000 });
    if (ending === "is killed") child.kill("SIGKILL");
    await exited;
    const state = () =>
      spawnSync("ps", ["-o", "stat=", "-p", readFileSync(file, "utf8").trim()], { encoding: "utf8" }).stdout;
    await expect.poll(state, { timeout: 10_000 }).toMatch(/^(Z|$)/);
  });

  test("refuses a model for another game by name", () => {
    expect(refusal("match", "versus", "dt-10")).toContain("plays classic");
  });
});
