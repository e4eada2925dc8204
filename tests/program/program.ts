// Runs the built program as a user would, from an empty folder.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { afterAll, expect, onTestFinished } from "vitest";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const program = join(root, "build/bin/afterstate");

export const folder = mkdtempSync(join(tmpdir(), "afterstate-"));
afterAll(() => rmSync(folder, { recursive: true, force: true }));

export const at = (name) => join(folder, name);
export const readJson = (name) => JSON.parse(readFileSync(at(name), "utf8"));

export function run(...args) {
  return spawnSync(program, args.map(String), { cwd: folder, encoding: "utf8" });
}

/** The start of a shell command that gets mounts of its own, which no other process sees. */
export const withMounts = ["unshare", "--map-root-user", "--mount", "sh", "-c"];
export const canMount =
  spawnSync(withMounts[0], [...withMounts.slice(1), `mount -t tmpfs none '${folder}'`]).status === 0;

/** The one object that a command prints with --json. */
export function report(...args) {
  const { status, stdout, stderr } = run(...args, "--json");
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

/** The one line that a mistake gets. */
export function refusal(...args) {
  const { status, stdout, stderr } = run(...args);
  expect(status).toBeGreaterThan(0);
  expect(stdout).toBe("");
  expect(stderr.trimEnd()).toMatch(/^afterstate: .+$/);
  return stderr;
}

/** A command that keeps running, until the test ends at the latest. */
export function launch(command, ...args) {
  const child = spawn(command, args.map(String), { cwd: folder });
  const exited = once(child, "exit");
  onTestFinished(() => void child.kill("SIGKILL"));
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  return { child, exited, nextLine: async () => (await lines.next()).value };
}

export const start = (...args) => launch(program, ...args);
