// The page's real-time game on a clock of our own.
import { expect, test } from "vitest";
import createArena from "#wasm/arena.js";
import { instantiate } from "../../web/engine/instantiate";
import { Session } from "../../web/play/session";
import { compile, thinkerFor } from "./engine";

const engine = await instantiate(createArena, await compile("arena"));
const thinker = await thinkerFor("versus");
const skills = JSON.parse(engine.skills());
const countdownMs = 1800;

function start({ level = -1, handling = {}, ask = (call) => call(thinker) } = {}) {
  const failed = (error) => expect.fail(String(error));
  const setup = { engine, agent: { ask }, seed: 5, level, skills, failed };
  const session = new Session({ ...setup, handling: { delay: 100, rate: 20, softDrop: 10, ...handling } }, 0);
  run(session, 0, countdownMs);
  return session;
}

function run(session, from, to) {
  for (let time = from; time < to; time += 10) session.tick(time);
  session.tick(to);
}

const leftmost = ({ view }) => Math.min(...view.players[0].falling.cells.map(([x]) => x));

test("a repeat rate of 0 takes the piece to the wall the moment the delay ends", () => {
  const session = start({ handling: { rate: 0 } });
  const spawned = leftmost(session);
  session.input("left", true, countdownMs);
  session.tick(countdownMs + 99);
  expect(leftmost(session)).toBe(spawned - 1);
  session.tick(countdownMs + 100);
  expect(leftmost(session)).toBe(0);
});

test("a frozen page costs the game at most a quarter of a second", () => {
  const session = start();
  session.tick(countdownMs + 60_000);
  expect(session.view.time_ms).toBe(250);
});

test("keys do nothing in a pause or a countdown, and no time passes", () => {
  const session = start();
  run(session, countdownMs, 2500);
  session.pause();
  const before = session.view;
  session.input("hard_drop", true, 3000);
  session.resume(50_000);
  session.input("hard_drop", true, 50_100);
  expect(session.phase).toBe("countdown");
  run(session, 50_100, 51_200);
  expect(session.phase).toBe("running");
  expect(session.view).toEqual(before);
});

test("the visitor's keys work at once while the agent never answers", () => {
  const session = start({ level: 4, ask: () => new Promise(() => {}) });
  session.input("hard_drop", true, countdownMs + 5);
  expect(session.view.players.map((player) => player.totals.pieces)).toEqual([1, 0]);
});

test("garbage from the agent reaches the visitor's meter, and then their board", async () => {
  const session = start({ level: 4 });
  const person = () => session.view.players[0];
  let time = countdownMs;
  while (person().position.pending === 0 && time < 18_000) {
    time += 20;
    session.tick(time);
    await new Promise(setImmediate);
  }
  const { pending } = person().position;
  expect(pending).toBeGreaterThan(0);
  expect(session.feats[1].attack).toBe(pending);
  session.input("hard_drop", true, time);
  expect(person().rows.filter((row) => row.includes("G"))).toHaveLength(pending);
});
