// tbp.js, as a front end in a browser would use it.
import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { program } from "../program/program";
import { tidyModel } from "../wasm/models";
import { summingGraph } from "./onnx-files";
import { elsewhere, visits } from "./visitor";

const visit = visits();

const board = Array.from({ length: 40 }, (_, y) =>
  Array.from({ length: 10 }, (_, x) => (y < 3 && x > 2 ? "G" : null)),
);
const randomizer = { type: "seven_bag", bag_state: [..."SZ"] };
const start = {
  type: "start",
  hold: null,
  queue: [..."OTILJ"],
  combo: 0,
  back_to_back: true,
  board,
  randomizer,
};
const move = { location: { type: "O", orientation: "north", x: 0, y: 0 }, spin: "none" };
const suggest = { type: "suggest" };

const pages = { "/": "<!doctype html>", "/graph.onnx": summingGraph([1, 10]) };

/** Sends every message at once, before the bot can have loaded. Gives `count` replies, or else its failure. */
async function converse(query, messages, count, type = "classic") {
  const { page } = await visit((await elsewhere((path) => pages[path])).origin);
  return page.evaluate(
    (script, type, messages, count) =>
      new Promise((resolve) => {
        const replies = [];
        window.bot = new Worker(script, { type });
        window.bot.onmessage = ({ data }) => replies.push(data) === count && resolve(replies);
        window.bot.onerror = (event) => {
          event.preventDefault();
          resolve(event.message);
        };
        for (const message of messages) window.bot.postMessage(message);
      }),
    `/blog/demo/tbp.js${query}`,
    type,
    messages,
    count,
  );
}

/** Speed differs, and so may the last digits of a value. */
const comparable = ({ move_info, ...reply }) => ({ ...reply, depth: move_info?.depth });

test.each([
  ["classic", "", ["versus"]],
  ["module", "?model=marathon&width=3", ["marathon", "--width", "3"]],
])("as a %s worker it answers as the program does", async (type, query, args) => {
  const messages = [
    ...[{ type: "rules" }, null, "hello", { type: "novel" }, start, suggest],
    ...[
      { type: "play", move },
      { type: "new_piece", piece: "S" },
      { ...suggest, incoming: 6 },
    ],
    ...[{ type: "play", move }, suggest, start, suggest],
  ];
  const input = messages.map((message) => JSON.stringify(message)).join("\n");
  const lines = spawnSync(program, ["tbp", ...args], { input, encoding: "utf8" })
    .stdout.trim()
    .split("\n");
  const native = lines.map((line) => JSON.parse(line));
  expect(native.map((reply) => reply.moves?.length ?? reply.type)).toEqual(["info", "ready", 12, 12, 0, 12]);
  expect((await converse(query, messages, native.length, type)).map(comparable)).toEqual(
    native.map(comparable),
  );
});

test("its address sets the width or the time, and may name a model elsewhere", async () => {
  const host = await elsewhere(() => JSON.stringify({ ...tidyModel, name: "tidy" }));
  const nodes = async (budget) => {
    const [info, suggestion] = await converse(`?model=${host.origin}/m.json&${budget}`, [start, suggest], 2);
    expect(info.version).toContain("tidy");
    return suggestion.move_info.nodes;
  };
  const narrow = await nodes("width=1");
  expect(await nodes("width=9")).toBeGreaterThan(3 * narrow);
  expect(await nodes("ms=1000")).toBeGreaterThan(narrow);
});

test("it ends at quit", async () => {
  const { page } = await visit("example.html");
  const answered = await page.evaluate(async () => {
    const [quitter, stayer] = [new Worker("tbp.js?model=linear"), new Worker("tbp.js?model=linear")];
    const replies = [];
    quitter.onmessage = ({ data }) => replies.push(data.type);
    for (const type of ["rules", "quit", "rules"]) quitter.postMessage({ type });
    while (replies.length < 2) await new Promise((resolve) => setTimeout(resolve, 20));
    // A round trip to another bot leaves time for a reply that should not come.
    stayer.postMessage({ type: "rules" });
    await new Promise((resolve) =>
      stayer.addEventListener("message", ({ data }) => data.type === "ready" && resolve()),
    );
    return replies;
  });
  expect(answered).toEqual(["info", "ready"]);
});

test.each([
  ["model=verses", /“verses”.*There are: .*versus/],
  ["model=dt-10", /plays classic/],
  ["model=gone.json", /HTTP 404/],
  ["model=/graph.onnx", /plays JSON models/],
  ["width=wide", /width must be a whole number from 1 to \d+, not "wide"/],
  ["width=2&ms=5", /give only one/],
])("with %s it fails, and says why", async (query, cause) => {
  expect(await converse(`?${query}`, [], 1)).toMatch(cause);
});
