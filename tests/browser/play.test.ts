// The real-time game. Most of these run on a manual clock.
import { expect, test } from "vitest";
import { manualClock } from "./clock";
import { serve } from "./site";
import { phone, Visitor, visits } from "./visitor";

const visit = visits();
const address = "?mode=play&seed=5&model=marathon";
const countdownMs = 1850;

const phase = (visitor) => visitor.one(".arena", (arena) => arena.dataset.phase);
const pieces = async (visitor) =>
  Number(/\d+/.exec(await visitor.one(".person .board", (svg) => svg.ariaLabel)));

/** The column of the falling piece's leftmost cell, as drawn. */
async function column(visitor) {
  const corners = (await visitor.shape(".person .falling")).matchAll(/M([\d.]+)/g);
  return Math.floor(Math.min(...[...corners].map((corner) => Number(corner[1]))));
}

async function begin(visitor, level = "Alone") {
  await visitor.click(level);
  await visitor.click("Start");
  await visitor.wait(countdownMs);
  expect(await phase(visitor)).toBe("running");
  return visitor;
}

const open = (options = {}) =>
  visit(address, { ...options, before: [manualClock, ...(options.before ?? [])] });

/** Whether the page took this key for itself. */
async function consumes(visitor, key) {
  await visitor.frame.evaluate(() =>
    addEventListener("keydown", (event) => Object.assign(window, { consumed: event.defaultPrevented })),
  );
  await visitor.press(key);
  return visitor.frame.evaluate(() => window.consumed);
}

test("a game runs from its countdown through a hint to a result, a review and a rematch", async () => {
  const visitor = await open();
  await visitor.find(".level");
  expect(await visitor.texts(".level")).toHaveLength(6);
  await visitor.expectAccessible();
  await visitor.click("Full strength");
  await visitor.click("Start");
  expect(await visitor.text(".countdown")).toBe("3");
  await visitor.press("Space");
  await visitor.wait(700);
  expect(await visitor.text(".countdown")).toBe("2");
  await visitor.wait(1150);
  expect(await pieces(visitor)).toBe(0);

  // No frame passes here: a key is drawn without waiting for one, or for the agent.
  const spawned = await column(visitor);
  await visitor.press("ArrowRight");
  expect(await column(visitor)).toBe(spawned + 1);

  const after = (read) => () => visitor.wait(50).then(read);
  await visitor.press("KeyH");
  await expect.poll(after(() => visitor.shape(".person .hint"))).toBeTruthy();
  await expect.poll(after(() => visitor.texts(".taps .lit"))).toHaveLength(1);
  await expect.poll(() => visitor.wait(200).then(() => visitor.text(".agent .feat"))).toMatch(/Quad.*attack/);
  expect(Number(await visitor.text(".person .meter"))).toBeGreaterThanOrEqual(4);

  while ((await phase(visitor)) !== "over") await visitor.press("Space");
  expect(await visitor.text(".curtain h2")).toBe("The agent wins");
  await visitor.find(".review li");
  const costs = (await visitor.texts(".review .cost")).map(Number);
  expect(costs).toHaveLength(4);
  expect(costs).toEqual(costs.toSorted((a, b) => b - a));
  const [mine, its] = await visitor.all(".review li:first-child .chosen", (path) => path.getAttribute("d"));
  expect(mine).not.toBe(its);
  await visitor.expectAccessible();

  await visitor.click("Rematch");
  expect([await phase(visitor), await pieces(visitor), await visitor.text(".review")]).toEqual([
    "countdown",
    0,
    "",
  ]);
});

test("the same timed keys give the same game at 30, 60 and 144 Hz", async () => {
  const visitor = await begin(await open());
  const { keyboard } = visitor.page;
  const script = [
    ["ArrowLeft", 187],
    ["ArrowDown", 95],
    ["Space", 10],
    ["ArrowUp", 1013],
    ["ArrowRight", 178],
    ["ArrowDown", 1400],
    ["ArrowRight", 153],
  ];
  const games = [];
  for (const hz of [30, 60, 144]) {
    await visitor.press("KeyR");
    await visitor.wait(countdownMs, hz);
    for (const [key, ms] of script) {
      await keyboard.down(key);
      await visitor.wait(ms, hz);
      await keyboard.up(key);
    }
    expect(await pieces(visitor)).toBe(2);
    const drawn = await visitor.all(".person .board path", (path) => path.getAttribute("d"));
    games.push([drawn, await visitor.figure("Score")]);
  }
  expect(games[1]).toEqual(games[0]);
  expect(games[2]).toEqual(games[0]);
});

test("a restart leaves nothing of the game before", async () => {
  const visitor = await begin(await open());
  const picture = () =>
    visitor.all(".person path, .person dd", (part) => part.getAttribute("d") ?? part.textContent);
  const fresh = await picture();
  await visitor.press("KeyC", "Space", "ArrowUp", "Space");
  expect(await picture()).not.toEqual(fresh);
  await visitor.press("KeyR");
  await visitor.wait(countdownMs);
  expect(await picture()).toEqual(fresh);
});

test("losing the focus releases keys and pauses, and a hidden tab is not caught up", async () => {
  const visitor = await begin(await open(), "Beginner");
  await visitor.page.keyboard.down("ArrowLeft");
  const moved = await column(visitor);
  await (await visitor.field("Model")).focus();
  await visitor.page.keyboard.up("ArrowLeft");
  expect(await phase(visitor)).toBe("paused");
  await visitor.click("Resume");
  await visitor.wait(1700);
  expect([await phase(visitor), await column(visitor)]).toEqual(["running", moved]);

  const hide = (hidden) =>
    visitor.page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
  const boards = () => visitor.all(".seat .board path", (path) => path.getAttribute("d"));
  const before = await boards();
  await hide(true);
  await visitor.wait(60_000, 1);
  await hide(false);
  await visitor.wait(1000);
  expect(await phase(visitor)).toBe("paused");
  await visitor.press("Escape");
  await visitor.wait(1150);
  expect([await phase(visitor), await boards()]).toEqual(["countdown", before]);
});

test("keys go by their place, chords pass through, and none is taken outside play", async () => {
  const visitor = await open();
  await (await visitor.find(".arena")).focus();
  expect(await consumes(visitor, "ArrowDown")).toBe(false);
  await begin(visitor);
  expect(await consumes(visitor, "ArrowDown")).toBe(true);

  // On AZERTY the key that prints "w" sits where QWERTY has Z.
  const send = async (init) =>
    (await visitor.find(".arena")).evaluate((arena, init) => {
      const [down, up] = ["keydown", "keyup"].map(
        (type) => new KeyboardEvent(type, { ...init, cancelable: true }),
      );
      arena.dispatchEvent(down);
      arena.dispatchEvent(up);
      return down.defaultPrevented;
    }, init);
  const flat = await visitor.shape(".person .falling");
  expect(await send({ key: "z", code: "KeyW" })).toBe(false);
  for (const chord of ["ctrlKey", "altKey", "metaKey"])
    expect(await send({ code: "KeyZ", [chord]: true })).toBe(false);
  expect(await visitor.shape(".person .falling")).toBe(flat);
  expect(await send({ key: "w", code: "KeyZ" })).toBe(true);
  expect(await visitor.shape(".person .falling")).not.toBe(flat);

  await visitor.press("Escape");
  expect(await consumes(visitor, "ArrowDown")).toBe(false);
});

test("keys and handling can be changed, and are remembered", async () => {
  const visitor = await open();
  await visitor.click("Controls");
  await visitor.click("Move left", ".binding");
  await visitor.press("KeyA");
  await (await visitor.field("Auto-repeat rate")).focus();
  await visitor.press("Home");
  await visitor.expectAccessible();

  await visitor.page.reload();
  await begin(visitor);
  const spawned = await column(visitor);
  await visitor.press("ArrowLeft");
  expect(await column(visitor)).toBe(spawned);
  await visitor.page.keyboard.down("KeyA");
  await visitor.wait(170);
  expect(await column(visitor)).toBe(0);
});

test("one thumb plays it on a phone, by buttons or on the board", async () => {
  const visitor = await open({ viewport: phone });
  const { touchscreen } = visitor.page;
  await (await visitor.find("button", "Start")).tap();
  await visitor.wait(countdownMs);
  const spawned = await column(visitor);
  await (await visitor.find(".pad button", "Move left")).tap();
  await expect.poll(() => column(visitor)).toBe(spawned - 1);

  const box = await (await visitor.find(".person .board")).boundingBox();
  const [x, y] = [box.x + 60, box.y + 150].map(Math.round);
  const stroke = async (across, down) => {
    await touchscreen.touchStart(x, y);
    await touchscreen.touchMove(x + across, y + down);
    await touchscreen.touchEnd();
  };
  await stroke(50, 0);
  await expect.poll(() => column(visitor)).toBe(spawned + 1);
  await stroke(6, 90);
  await expect.poll(() => pieces(visitor)).toBe(1);
  expect(await phase(visitor)).toBe("running");
  await visitor.expectAccessible();
});

test("a gamepad starts, moves, drops and pauses", async () => {
  const plugIn = () => {
    window.pad = { index: 0, axes: [0, 0], buttons: Array.from({ length: 16 }, () => ({ pressed: false })) };
    navigator.getGamepads = () => [null, window.pad];
  };
  const visitor = await open({ before: [plugIn] });
  const push = async (index) => {
    for (const pressed of [true, false]) {
      await visitor.page.evaluate(
        (index, pressed) => Object.assign(pad.buttons[index], { pressed }),
        index,
        pressed,
      );
      await visitor.wait(20);
    }
  };
  await visitor.click("Alone");
  await push(9);
  await visitor.wait(countdownMs);
  const spawned = await column(visitor);
  await push(15);
  expect(await column(visitor)).toBe(spawned + 1);
  await push(12);
  await push(9);
  expect([await pieces(visitor), await phase(visitor)]).toEqual([1, "paused"]);
});

test("in an iframe: click out, click in, play", async ({ onTestFinished }) => {
  const source = visit.site.address + address;
  const post = await serve(() => `<input><iframe src="${source}" width="1100" height="720"></iframe>`);
  onTestFinished(post.close);
  const { page } = await visit(post.origin);
  const visitor = new Visitor(page, await (await page.$("iframe")).contentFrame());
  await visitor.click("Start");
  await page.click("input");
  await expect.poll(() => phase(visitor)).toBe("paused");
  await visitor.click("Resume");
  await expect.poll(() => phase(visitor)).toBe("running");
  await visitor.press("Space");
  await expect.poll(() => pieces(visitor)).toBe(1);
});
