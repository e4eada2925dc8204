import { execFileSync } from "node:child_process";
import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { at, folder, launch, root } from "./program.ts";

const sh = (command, ...args) => execFileSync(command, args, { cwd: folder, encoding: "utf8" });
const installed = at("moved/bin/afterstate");

beforeAll(() => {
  sh("cmake", "--install", join(root, "build/native"), "--prefix", at("prefix"));
  renameSync(at("prefix"), at("moved"));
}, 120_000);

test.runIf(process.platform === "linux")("the installed program needs no library from the checkout", () => {
  const libraries = sh("ldd", installed);
  expect(libraries).toContain("moved/");
  expect(libraries).not.toMatch(/\.toolchain|not found/);
});

test("the installed program trains, converts and serves the page", async () => {
  sh(installed, "train", "mini");
  sh(installed, "convert", "runs/mini", "mine.onnx");
  expect(JSON.parse(sh(installed, "eval", "mine.onnx", "--json")).illegal_moves).toBe(0);
  const address = await launch(installed, "watch", "versus").nextLine();
  expect(await (await fetch(address)).text()).toContain("<html");
});

test("another project links afterstate::core", () => {
  mkdirSync(at("user"));
  writeFileSync(
    at("user/CMakeLists.txt"),
    `cmake_minimum_required(VERSION 3.28)
     project(user LANGUAGES CXX)
     find_package(afterstate REQUIRED)
     add_executable(user main.cpp)
     target_link_libraries(user PRIVATE afterstate::core)`,
  );
  writeFileSync(
    at("user/main.cpp"),
    `#include <cstdio>
     #include "core/game/movegen.hpp"
     #include "core/model/model.hpp"
     int main() { std::printf("%d", int(afterstate::perft({}, afterstate::parse_pieces("IO")))); }`,
  );
  sh("cmake", "-G", "Ninja", "-S", "user", "-B", "user/build", `-DCMAKE_PREFIX_PATH=${at("moved")}`);
  sh("cmake", "--build", "user/build");
  expect(sh(at("user/build/user"))).toBe("153");
}, 120_000);
