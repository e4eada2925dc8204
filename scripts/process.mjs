// Starting other programs, with failures that read as one line.
import { spawn } from "node:child_process";
import { accessSync, constants } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

/** The top folder of the checkout. */
export const root = fileURLToPath(new URL("..", import.meta.url));

/** A failure that its message explains in full, so no stack is printed. */
export class Failure extends Error {}

/** The full path of the first of these programs on PATH, if any. */
export function findProgram(...names) {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  return names
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find((path) => {
      try {
        accessSync(path, constants.X_OK);
        return true;
      } catch {
        return false;
      }
    });
}

/**
 * Runs a program to its end, in the checkout unless `cwd` says otherwise. With `capture`, what it prints
 * is returned, or put in the failure, instead of shown.
 */
export function run(program, args, { capture = false, cwd = root, env = {} } = {}) {
  return new Promise((resolve, reject) => {
    const stdio = capture ? "pipe" : "inherit";
    const child = spawn(program, args, { cwd, stdio, env: { ...process.env, ...env } });
    let output = "";
    for (const stream of [child.stdout, child.stderr]) stream?.on("data", (text) => (output += text));
    child.on("error", (error) => reject(new Failure(`Could not start ${program}: ${error.message}`)));
    child.on("close", (code, signal) => {
      if (code === 0) return resolve(output);
      const command = [program, ...args].join(" ").slice(0, 200);
      reject(new Failure(`${output}\`${command}\` failed (${signal ?? `exit code ${code}`}).`));
    });
  });
}

export function announce(text) {
  console.error(`\n==> ${text}`);
}

/** Runs a script's body and turns a Failure into its message and a non-zero exit. */
export async function main(body) {
  try {
    await body();
  } catch (error) {
    console.error(error instanceof Failure ? error.message : error);
    process.exitCode = 1;
  }
}
