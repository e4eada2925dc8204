import { existsSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { at, report, start } from "../program/program";
import { keepDownloads, phone, visits } from "./visitor";

const visit = visits();
const points = (visitor) => visitor.one(".plot", (plot) => Number(plot.dataset.points));
const steps = (visitor) => visitor.one("progress", (bar) => bar.value);

test("mini trains to perfection, and its download wins from every position", async () => {
  const visitor = await visit("?mode=train&model=bcts", { viewport: phone, before: [keepDownloads] });
  await visitor.click("mini");
  await visitor.type("Discount", "7");
  await visitor.click("Start training");
  await expect.poll(() => visitor.text(".problem")).toMatch(/discount/);
  await visitor.expectAccessible();

  await visitor.type("Discount", "0.6");
  await visitor.click("Start training");
  await visitor.find("[role=status]", "Finished.");
  expect(await points(visitor)).toBeGreaterThan(5);
  await visitor.find(".q-bars strong");
  await visitor.expectAccessible();

  await visitor.click("Download");
  writeFileSync(at("mini.json"), await visitor.download("mini.json"));
  expect(report("inspect", "mini.json").output.discount).toBe(0.6);
  expect(report("eval", "mini.json", "--games", 624)).toMatchObject({ wins: 624, illegal_moves: 0 });
});

test("a run pauses, survives a reload, continues, and can be played against", async () => {
  const visitor = await visit("?mode=train&model=bcts");
  await visitor.type("Death", "-15");
  await visitor.click("Start training");
  await expect.poll(() => points(visitor)).toBeGreaterThan(0);
  await expect.poll(() => visitor.figure("Lines")).toBeDefined();
  await visitor.click("Pause");
  await visitor.find("[role=status]", "Paused.");
  const reached = await steps(visitor);

  await visitor.page.reload();
  await expect.poll(() => steps(visitor)).toBe(reached);
  await visitor.click("Continue");
  await expect.poll(() => steps(visitor)).toBeGreaterThan(reached);
  await visitor.click("Play against it");
  await visitor.find("h2", "Play against “my marathon”");
  expect(await visitor.one("afterstate-duel", (view) => view.agent.info.output.rewards.death)).toBe(-15);

  await visitor.click("Train");
  await visitor.click("New run");
  await visitor.click("Discard it");
  await visitor.find("button", "Start training");
  await visitor.page.reload();
  await visitor.find("button", "Start training");
});

test("`afterstate watch` follows a run folder as native training writes it", async () => {
  const native = start(
    "train",
    "mini",
    "--out",
    "run",
    "--threads",
    1,
    "--steps",
    1e9,
    "--set",
    "evaluation.count=10000",
  );
  await expect.poll(() => existsSync(at("run/model.json")) && existsSync(at("run/log.jsonl"))).toBe(true);
  native.child.kill("SIGSTOP");

  const visitor = await visit(await start("watch", "run", "--port", 0).nextLine());
  await visitor.find("[role=status]", "Following the run folder.");
  await visitor.find(".q-bars strong");
  const before = await points(visitor);
  native.child.kill("SIGCONT");
  await expect.poll(() => points(visitor)).toBeGreaterThan(before);
});
