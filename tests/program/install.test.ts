import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, realpathSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { at, canMount, folder, launch, root, withMounts } from "./program.ts";

const sh = (command, ...args) =>
  execFileSync(command, args, { cwd: folder, encoding: "utf8", stdio: "pipe" });

beforeAll(() => {
  sh("cmake", "--install", join(root, "build/native"), "--prefix", at("prefix"));
  renameSync(at("prefix"), at("moved"));

  sh("cpack", "--config", join(root, "build/native/CPackConfig.cmake"), "-B", at("packed"));
  const archive = readdirSync(at("packed")).find((name) => name.endsWith(".tar.gz"));
  mkdirSync(at("unpacked"));
  sh("tar", "-xzf", at(`packed/${archive}`), "--strip-components=1", "-C", "unpacked");
});

/** Where the system allows it, the program is shown empty folders in place of the toolchain and the checkout. */
const hiding = [realpathSync(join(root, ".toolchain")), root].map((path) => `mount -t tmpfs none '${path}'`);
const alone = canMount ? [...withMounts, `${hiding.join(" && ")} && exec "$@"`, "sh"] : [];

describe.each([
  ["installed", "moved"],
  ["archived", "unpacked"],
])("the %s program", (_, tree) => {
  const program = at(`${tree}/bin/afterstate`);
  const command = [...alone, "env", "-i", program];

  test.runIf(process.platform === "linux")("needs no library from the checkout", () => {
    const libraries = sh("ldd", program);
    expect(libraries).toContain(`${tree}/`);
    expect(libraries).not.toMatch(/\.toolchain|not found/);
  });

  test("trains, converts and serves the page", async () => {
    sh(...command, "train", "mini", "--out", `${tree}-run`);
    sh(...command, "convert", `${tree}-run`, "mine.onnx");
    expect(JSON.parse(sh(...command, "eval", "mine.onnx", "--json")).illegal_moves).toBe(0);
    const address = await launch(...command, "watch", "versus", "--port", 0).nextLine();
    expect(await (await fetch(address)).text()).toContain("<html");
  });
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
