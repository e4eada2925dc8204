import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, realpathSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, expect, test } from "vitest";
import { at, root } from "../program/program";

const sh = (folder, command, ...args) => execFileSync(command, args, { cwd: at(folder), stdio: "inherit" });

// The last commit, with a link to this checkout's toolchain, so that no clone has to fetch its own.
beforeAll(() => {
  sh(".", "git", "clone", "--quiet", root, "repository");
  symlinkSync(realpathSync(join(root, ".toolchain")), at("repository/.toolchain"));
  sh("repository", "git", "add", "--force", ".toolchain");
  const author = ["-c", "user.name=test", "-c", "user.email=test@example.org"];
  sh("repository", "git", ...author, "commit", "--quiet", "--message", "Share the toolchain");
});

test("npm install in a clone compiles nothing", () => {
  sh("repository", "npm", "install", "--no-audit");
  expect(existsSync(at("repository/node_modules/vite"))).toBe(true);
  expect(existsSync(at("repository/build"))).toBe(false);
});

test("installing from a git address builds the same package as the checkout does", () => {
  mkdirSync(at("app"));
  writeFileSync(at("app/package.json"), "{}");
  sh("app", "npm", "install", "--no-audit", `git+${pathToFileURL(at("repository"))}`);
  const unhashed = (folder) =>
    readdirSync(folder, { recursive: true })
      .map((name) => name.replace(/-[\w-]{8}\./, "."))
      .sort();
  expect(unhashed(at("app/node_modules/afterstate/dist"))).toEqual(unhashed(join(root, "dist")));
});
