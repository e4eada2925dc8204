import { expect, test } from "vitest";
import { fromFumen } from "../../web/watch/fumen";
import { tidyModel } from "../wasm/models";
import { phone, visits } from "./visitor";

const visit = visits();

const values = async (visitor) =>
  (await visitor.texts(".choice .value")).map((text) => Number(text.replace("−", "-")));
const atMove = (visitor, pieces) => expect.poll(() => visitor.figure("Pieces")).toBe(pieces);

test("the first screen is already playing, and says what its numbers mean", async () => {
  const visitor = await visit("");
  await atMove(visitor, 1);
  await visitor.click("Pause");
  await visitor.find("button", "Resume");
  expect(await visitor.text(".intro")).toMatch(/Q-value.*garbage/);
  const listed = await values(visitor);
  expect(listed).toEqual(listed.toSorted((a, b) => b - a));
  expect((await visitor.texts(".stage .board text:not(.rank)")).toReversed()).toEqual(
    (await visitor.texts(".choice .value")).slice(0, 3),
  );
  expect((await visitor.texts(".plan li")).length).toBeGreaterThan(3);

  await visitor.click("Model card");
  await visitor.find(".plot canvas");
  expect(await visitor.text(".dossier")).toMatch(
    /Processor time.*held-out games.*Learning curve.*Recipe.*discount/,
  );
  await visitor.expectAccessible();
  await visitor.click("Switch between light and dark");
  await visitor.expectAccessible();
});

test("a row previews its move on hover, focus or tap, and can be played in the agent's place", async () => {
  const visitor = await visit("?seed=2&speed=0&model=marathon", { viewport: phone });
  const marked = () => visitor.texts(".stage .board .rank");
  await (await visitor.find(".choice", "4")).hover();
  await expect.poll(marked).toEqual(["4"]);
  await (await visitor.find(".choice", "2")).focus();
  await expect.poll(marked).toEqual(["2"]);
  await (await visitor.find(".choice", "5")).tap();
  await expect.poll(marked).toEqual(["5"]);
  expect(await visitor.text(".plan h3")).toBe("The plan behind move 5");
  await visitor.expectAccessible();

  const cells = await visitor.one(
    "afterstate-lane",
    (view) => view.lane.frame.view.choices[4].placement.cells,
  );
  await visitor.click("Play move 5");
  await atMove(visitor, 1);
  const stack = await visitor.shape(".stage .stack");
  for (const [x, y] of cells) expect(stack).toContain(`M${x + 0.04} ${-y - 1 + 0.04}`);
});

test("it steps both ways by keyboard, also after running at top speed", async () => {
  const visitor = await visit("?seed=2&speed=0&model=marathon");
  await visitor.select("Looks ahead", "1 piece");
  await (await visitor.find("[aria-label=Speed]")).focus();
  await visitor.press("End");
  await visitor.click("Resume");
  await expect.poll(() => visitor.figure("Pieces")).toBeGreaterThan(1200);
  await visitor.click("Pause");
  // A last slice of moves may still be on its way, so wait for the step itself to show in the graph.
  await visitor.press("ArrowRight", "ArrowLeft");
  const settled = (view) => view.lane.trace.at(-1).move === view.lane.frame.move + 1;
  await expect.poll(() => visitor.one("afterstate-lane", settled)).toBe(true);

  const picture = async () => [await visitor.shape(".stage .stack"), await values(visitor)];
  const [move, here] = [await visitor.figure("Pieces"), await picture()];
  await visitor.press("ArrowLeft", "ArrowLeft", "ArrowLeft");
  await atMove(visitor, move - 3);
  expect(await picture()).not.toEqual(here);
  await visitor.press("ArrowRight", "ArrowRight", "ArrowRight");
  await atMove(visitor, move);
  expect(await picture()).toEqual(here);
});

test("a seed fixes the game, and a bad one is refused", async () => {
  const visitor = await visit("?seed=7&speed=0&model=marathon");
  await visitor.find(".choice");
  const queue = () => visitor.all(".stage .glyph", (glyph) => glyph.ariaLabel);
  const first = await queue();
  await visitor.type("Seed", "8");
  await expect.poll(queue).not.toEqual(first);
  await visitor.type("Seed", "7");
  await expect.poll(queue).toEqual(first);
  await visitor.type("Seed", "-3");
  await visitor.find(".problem", "“-3” is not a seed");
  expect(await queue()).toEqual(first);
});

test("a score above 2^32 reaches the page intact", async () => {
  const visitor = await visit("?seed=1&speed=max&model=bcts");
  await visitor.dropFile("long.json", JSON.stringify(tidyModel));
  await visitor.find("summary", "Model card: long.json");
  await expect.poll(() => visitor.figure("Score")).toBeGreaterThan(2 ** 32);
  await visitor.click("Pause");
  const shown = () => visitor.figure("Score");
  const exact = () => visitor.one("afterstate-lane", (view) => view.lane.frame.totals.score);
  await expect.poll(async () => (await shown()) - (await exact())).toBe(0);
});

test("two models play the same pieces side by side", async () => {
  const visitor = await visit("?seed=4&speed=0");
  await visitor.select("Compare with", "marathon");
  await expect.poll(() => visitor.texts(".lane .name")).toEqual(["versus", "marathon"]);
  const queues = await visitor.all(".lane", (lane) =>
    [...lane.querySelectorAll(".stage .glyph")].map((g) => g.ariaLabel),
  );
  expect(queues[0]).toHaveLength(6);
  expect(queues[1]).toEqual(queues[0]);
  await visitor.click("Step forward");
  await expect.poll(() => visitor.figures("Pieces")).toEqual([1, 1]);
  const listed = await values(visitor);
  expect(listed.slice(6)).not.toEqual(listed.slice(0, 6));
  await visitor.page.setViewport({ width: 360, height: 740 });
  await visitor.expectAccessible();
  await visitor.select("Compare with", "Nothing");
  await expect.poll(() => visitor.figures("Pieces")).toEqual([0]);
});

test("a position can be pasted, edited by mouse and keyboard, and copied", async () => {
  const visitor = await visit("?seed=1&speed=0&model=marathon");
  await visitor.click("Edit position");
  // Four rows that lack only their last column.
  await visitor.type("Fumen", "v115@9gI8AeI8AeI8AeI8KeAgH");
  await expect.poll(async () => (await visitor.shape(".stage .stack")).split("M")).toHaveLength(37);
  await visitor.type("Queue", "ioz");
  await visitor.click("All");
  await expect.poll(() => visitor.text(".choice")).toMatch(/Column 10Perfect clear/);

  const easel = await visitor.find(".easel");
  const { width, height } = await easel.boundingBox();
  await easel.click({ offset: { x: width * 0.05, y: height * 0.775 } });
  await visitor.press("ArrowRight", "Space");
  await visitor.type("Hold", "x");
  await expect.poll(() => visitor.text(".editor [role=status]")).toMatch(/X/);
  await visitor.type("Hold", "t");
  await visitor.expectAccessible();

  await visitor.click("Copy");
  const code = () => visitor.one(".fumen input", (input) => input.value);
  await expect.poll(code).toMatch(/^v115@/);
  const board = ["##........", ...Array(4).fill("#########.")].join("\n");
  expect(fromFumen(await code())).toEqual({ board, queue: "IOZ", hold: "T" });
  await visitor.type("Fumen", "not a code");
  await expect.poll(() => visitor.text(".editor [role=status]")).toMatch(/not a fumen code/);
});

test("with reduced motion it starts paused", async () => {
  const prefersStill = () => {
    const real = matchMedia;
    window.matchMedia = (query) => real(query.includes("reduced-motion") ? "all" : query);
  };
  const visitor = await visit("?model=marathon", { before: [prefersStill] });
  await visitor.find(".choice");
  expect(await visitor.all(".transport .primary", (button) => button.ariaLabel)).toEqual(["Resume"]);
});
