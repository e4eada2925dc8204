// The npm package, as a project with no C++ toolchain installs and uses it.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { build, createServer } from "vite";
import { beforeAll, expect, test } from "vitest";
import { at, root } from "../program/program";
import { elsewhere, visits } from "./visitor";

const visit = visits();
const npm = (cwd, ...args) => execFileSync("npm", [...args, "--silent"], { cwd, encoding: "utf8" }).trim();

beforeAll(() => {
  // The build that `prepack` would run has been done.
  const archive = npm(root, "pack", "--ignore-scripts", "--pack-destination", at("."));
  mkdirSync(at("app"));
  writeFileSync(at("app/package.json"), "{}");
  npm(at("app"), "install", "--offline", "--no-audit", at(archive));
});

test("it works in a plain page, with its protocol bot", async () => {
  const dist = "node_modules/afterstate/dist";
  const page = `<script type="module" src="${dist}/afterstate.js"></script><afterstate-demo model="mini"></afterstate-demo>`;
  writeFileSync(at("app/plain.html"), page);
  const visitor = await visit(`${(await elsewhere(undefined, at("app"))).address}plain.html`);
  await visitor.find(".q-bars strong");
  const greeting = await visitor.page.evaluate(
    (script) =>
      new Promise((resolve) => new Worker(script).addEventListener("message", ({ data }) => resolve(data))),
    `${dist}/tbp.js?model=linear`,
  );
  expect(greeting).toMatchObject({ type: "info", name: "Afterstate" });
});

test("it works in a Vite app, with its ONNX runtime and its learners", async () => {
  const page = `<script type="module">import "afterstate";</script><afterstate-demo model="mini"></afterstate-demo>`;
  writeFileSync(at("app/index.html"), page);
  await build({ root: at("app"), base: "./", configFile: false, logLevel: "error" });
  const visitor = await visit((await elsewhere(undefined, at("app/dist"))).address);
  await visitor.find(".q-bars strong");
  await visitor.pickFile(`${root}/tests/files/mini-pytorch.onnx`);
  await visitor.find("summary", "Model card: mini-pytorch.onnx running in ONNX Runtime Web");
  await visitor.dropFile(
    "game.json",
    gunzipSync(readFileSync(`${root}/tests/files/version-1/replay.json.gz`)),
  );
  await visitor.find("[aria-label=Time]");
  await visitor.click("Train");
  await visitor.find("button", "Start training");
});

test("it works in Vite's development server", async ({ onTestFinished }) => {
  writeFileSync(
    at("app/dev.html"),
    `<script type="module">import "afterstate";</script><afterstate-demo model="mini"></afterstate-demo>`,
  );
  const server = await createServer({
    root: at("app"),
    configFile: false,
    logLevel: "error",
    server: { host: "127.0.0.1", port: 0 },
  });
  onTestFinished(() => server.close());
  await server.listen();
  const visitor = await visit(`${server.resolvedUrls.local[0]}dev.html`);
  await visitor.find(".q-bars strong");
});

test("its types check a program that uses the element", () => {
  writeFileSync(
    at("app/main.ts"),
    `import "afterstate";
     const demo = document.createElement("afterstate-demo");
     demo.addEventListener("afterstate-move", ({ detail }) => demo.step(detail.lines));
     // @ts-expect-error
     demo.mode = "sleep";`,
  );
  const options = ["--noEmit", "--strict", "--module", "esnext", "--moduleResolution", "bundler"];
  const { status, stdout } = spawnSync("tsc", [...options, "main.ts"], { cwd: at("app"), encoding: "utf8" });
  expect(status, stdout).toBe(0);
});
