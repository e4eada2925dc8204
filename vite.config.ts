import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { defineConfig, mergeConfig, type Plugin, type UserConfig } from "vite";

const at = (...path: string[]): string => join(import.meta.dirname, ...path);

/** The model as ONNX, converted by the program unless that has been done since either last changed. */
function onnxFile(name: string): string {
  const [program, json, onnx] = [
    at("build/bin/afterstate"),
    at("models", `${name}.json`),
    at("build/onnx", `${name}.onnx`),
  ];
  const changed = (path: string) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (changed(onnx) < Math.max(changed(json), changed(program))) {
    mkdirSync(dirname(onnx), { recursive: true });
    rmSync(onnx, { force: true });
    execFileSync(program, ["convert", json, onnx]);
  }
  return onnx;
}

/** The model without its indentation, which costs a visitor several kilobytes even when compressed. */
function compactFile(name: string): string {
  const path = at("build/compact", `${name}.json`);
  mkdirSync(dirname(path), { recursive: true });
  // JSON has no line break inside a string.
  writeFileSync(path, readFileSync(at("models", `${name}.json`), "utf8").replaceAll(/\n */g, ""));
  return path;
}

/** `virtual:models` lists the files of models/, each with its game and the addresses of its two hashed copies. */
function shippedModels(): Plugin {
  const id = "virtual:models";
  const address = (variable: string, path: string) =>
    `import ${variable} from ${JSON.stringify(`${path}?url`)};`;
  return {
    name: "shipped-models",
    resolveId: (source) => (source === id ? `\0${id}` : undefined),
    load(source) {
      if (source !== `\0${id}`) return undefined;
      const files = readdirSync(at("models")).filter((file) => file.endsWith(".json"));
      const entries = files.map((file, i) => {
        const name = basename(file, ".json");
        const { game } = JSON.parse(readFileSync(at("models", file), "utf8"));
        return `${address(`json${i}`, compactFile(name))} ${address(`onnx${i}`, onnxFile(name))}
          models.push({ ...${JSON.stringify({ name, game })}, url: json${i}, onnx: onnx${i} });`;
      });
      return `const models = []; ${entries.join("\n")} export default models;`;
    },
  };
}

/** Puts the element's types beside its script. */
function types(): Plugin {
  return {
    name: "types",
    generateBundle() {
      this.emitFile({
        type: "asset",
        fileName: "afterstate.d.ts",
        source: readFileSync(at("web", "api.d.ts")),
      });
    },
  };
}

/** tbp.js must run as a classic script, so it stays out of the bundler and only learns the name of its module. */
function protocolLauncher(): Plugin {
  return {
    name: "protocol-launcher",
    generateBundle(_, bundle) {
      const module = Object.values(bundle).find((file) => file.type === "chunk" && file.isEntry);
      const launcher = readFileSync(at("web/protocol/launcher.js"), "utf8");
      const source = launcher.replace("./serve.ts", `./${module?.fileName}`);
      this.emitFile({ type: "asset", fileName: "tbp.js", source });
    },
  };
}

const page: UserConfig = {
  plugins: [types()],
  build: {
    emptyOutDir: true,
    license: { fileName: "licenses.md" },
    rolldownOptions: { input: { page: at("web", "index.html"), afterstate: at("web", "afterstate.ts") } },
  },
};

/** A build of its own, after the page's. In one build, what they share would become one more file for the page. */
const bot: UserConfig = {
  plugins: [protocolLauncher()],
  build: {
    emptyOutDir: false,
    rolldownOptions: { input: { tbp: at("web/protocol/serve.ts") }, preserveEntrySignatures: "strict" },
  },
};

const both: UserConfig = {
  root: at("web"),
  // Every address is relative to the script, so the site works from any folder or origin.
  base: "./",
  plugins: [shippedModels()],
  resolve: { alias: { "#wasm": at("build", "wasm", "wasm") } },
  server: { host: "127.0.0.1" },
  preview: { host: "127.0.0.1" },
  worker: { format: "es", rolldownOptions: { checks: { bundlerTimings: false } } },
  build: {
    outDir: at("dist"),
    target: "es2022",
    cssTarget: ["chrome123", "firefox120", "safari17.5"],
    assetsInlineLimit: 0,
    modulePreload: false,
    rolldownOptions: {
      checks: { bundlerTimings: false },
      output: {
        // Only the script that other pages name keeps its name. Hashes keep versions of the rest from meeting.
        entryFileNames: ({ name }) => (name === "afterstate" ? "[name].js" : "assets/[name]-[hash].js"),
      },
    },
  },
};

export default defineConfig(({ mode }) => mergeConfig(both, mode === "bot" ? bot : page));
