// Formatters, linters and the type checker, over the whole project or only the files named.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join, relative, resolve } from "node:path";
import { buildWasm, configure } from "./build.mjs";
import { announce, Failure, root, run } from "./process.mjs";
import { environment } from "./toolchain.mjs";

const isCpp = (file) => /\.[ch]pp$/.test(file);

const isWorkflow = (file) => file.startsWith(join(".github", "workflows"));

/** The files named on the command line, or else everything, split by language. */
function select(names) {
  if (names.length === 0) {
    const files = ["core", "trainer", "wasm", "tests", ".github/workflows"]
      .filter((folder) => existsSync(join(root, folder)))
      .flatMap((folder) =>
        readdirSync(join(root, folder), { recursive: true }).map((file) => join(folder, file)),
      );
    return { cpp: files.filter(isCpp), workflows: files.filter(isWorkflow), web: ["."] };
  }
  const files = names.map((name) => relative(root, resolve(process.env.INIT_CWD ?? ".", name)));
  const missing = files.find((file) => !existsSync(join(root, file)));
  if (missing) throw new Failure(`There is no file ${missing}.`);
  return {
    cpp: files.filter(isCpp),
    workflows: files.filter(isWorkflow),
    web: files.filter((file) => !isCpp(file) && !isWorkflow(file)),
  };
}

/** The clang-tidy arguments that stand in for the compiler which really builds a preset. */
async function tidyArguments(preset) {
  await configure(preset);
  const ask = async (program, ...args) => (await run(program, args, { capture: true })).trim();
  const flags =
    preset === "wasm"
      ? (await ask("em++", "--cflags", "-msimd128", "-fwasm-exceptions", "-Wno-version-check")).split(/\s+/)
      : [`--target=${await ask("c++", "-dumpmachine")}`, `--sysroot=${await ask("c++", "-print-sysroot")}`];
  const extra = [...flags, "-Wno-unknown-warning-option"].map((flag) => `--extra-arg=${flag}`);
  // Clang refuses this option of GCC's, so it gets a copy of the commands without it.
  const commands = readFileSync(join(root, "build", preset, "compile_commands.json"), "utf8");
  const folder = join(root, "build", preset, "tidy");
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "compile_commands.json"), commands.replaceAll(" -mno-stv", ""));
  return ["--quiet", "-p", folder, ...extra];
}

/** Runs clang-tidy on every core and gives the reports of the files that fail. */
async function tidy(files) {
  const presetOf = (file) => (file.startsWith("wasm") ? "wasm" : "native");
  const args = {};
  for (const preset of new Set(files.map(presetOf))) args[preset] = await tidyArguments(preset);

  const waiting = [...files];
  const reports = [];
  const work = async () => {
    for (let file = waiting.pop(); file; file = waiting.pop()) {
      await run("clang-tidy", [...args[presetOf(file)], file], { capture: true }).catch((error) =>
        reports.push(error.message),
      );
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  if (reports.length > 0) throw new Failure(reports.join("\n"));
}

export async function lint(names) {
  const { cpp, workflows, web } = select(names);
  const checks = {};
  if (cpp.length > 0) {
    checks["clang-format"] = () => run("clang-format", ["--dry-run", "--Werror", ...cpp]);
    // In a full run, headers are checked through the sources that include them.
    checks["clang-tidy"] = () => tidy(names.length > 0 ? cpp : cpp.filter((file) => file.endsWith(".cpp")));
  }
  if (workflows.length > 0) {
    checks.actionlint = async () =>
      run(join(await environment("actionlint"), "bin", "actionlint"), workflows);
  }
  if (web.length > 0) {
    checks.biome = () => run("biome", ["check", "--error-on-warnings", ...web]);
    // The engine's types are written by its build.
    checks.tsc = () => buildWasm().then(() => run("tsc", []));
  }

  const failed = [];
  for (const [name, check] of Object.entries(checks)) {
    announce(name);
    await check().catch((error) => {
      console.error(error.message);
      failed.push(name);
    });
  }
  if (failed.length > 0)
    throw new Failure(`\nFailed: ${failed.join(", ")}. \`npm run format\` fixes layout.`);
}

export async function format(names) {
  const { cpp, web } = select(names);
  if (cpp.length > 0) await run("clang-format", ["-i", ...cpp]);
  if (web.length > 0) await run("biome", ["check", "--write", ...web]);
}
