// Makes the environments under .toolchain/ when they are missing or stale, and runs commands inside them:
//
//   node scripts/toolchain.mjs cmake --build --preset native
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { findInstaller } from "./micromamba.mjs";
import { announce, Failure, main, root, run } from "./process.mjs";

const read = (...path) => readFileSync(join(root, ...path), "utf8");

const environments = {
  build: {
    purpose: "the compilers and libraries (about 3 GB; a few minutes, once)",
    packages: [
      ...read("environment.yml")
        .split("dependencies:")[1]
        .matchAll(/^\s*- (\S+)/gm),
    ].map((m) => m[1]),
  },
  // Emscripten's package pins an older Binaryen, which cannot link its optimised output.
  binaryen: { purpose: "the WebAssembly optimiser", packages: ["binaryen=121"] },
  actionlint: { purpose: "the checker of GitHub workflows", packages: ["actionlint=1.7"] },
  // The Firefox package does not name the libraries it needs.
  firefox: { purpose: "Firefox, for the browser tests", packages: ["firefox", "gtk3", "alsa-lib", "dbus"] },
};

/** Runs `make` unless the stamp file shows that it last finished for the same `inputs`. */
async function whenStale(stamp, inputs, make) {
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === inputs) return;
  await make();
  writeFileSync(stamp, inputs);
}

/** Installs one of the environments if need be, and gives its folder. */
export async function environment(name) {
  mkdirSync(join(root, ".toolchain"), { recursive: true });
  const prefix = join(realpathSync(join(root, ".toolchain")), name);
  const { purpose, packages } = environments[name];
  // An environment has its own path written into it, so moving the checkout makes it stale too.
  await whenStale(join(prefix, "afterstate.stamp"), `${[prefix, ...packages].join("\n")}\n`, async () => {
    const { program, env } = await findInstaller(dirname(prefix));
    announce(`Installing ${purpose} in .toolchain/${name}`);
    rmSync(prefix, { recursive: true, force: true });
    const channel = ["--override-channels", "--channel", "conda-forge"];
    await run(program, ["create", "--yes", "--quiet", "--prefix", prefix, ...channel, ...packages], { env });
  });
  return prefix;
}

/** Installs what is missing, then sets this process's variables so that its children use the toolchain. */
export async function enterToolchain() {
  const build = await environment("build");
  process.env.EM_BINARYEN_ROOT = await environment("binaryen");
  process.env.EMSCRIPTEN_ROOT = dirname(realpathSync(join(build, "bin", "emcc")));
  process.env.PATH = [join(build, "bin"), join(root, "node_modules", ".bin"), process.env.PATH].join(
    delimiter,
  );

  const lock = createHash("sha256").update(read("package-lock.json")).digest("hex");
  await whenStale(join(root, "node_modules", ".afterstate.stamp"), lock, async () => {
    announce("Installing the page's packages in node_modules");
    await run("npm", ["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"]);
  });
}

if (realpathSync(process.argv[1]) === fileURLToPath(import.meta.url)) {
  await main(async () => {
    const [program, ...args] = process.argv.slice(2);
    if (!program) throw new Failure("Usage: node scripts/toolchain.mjs COMMAND [ARGUMENTS...]");
    await enterToolchain();
    await run(program, args, { cwd: process.cwd() });
  });
}
