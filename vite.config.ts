import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { defineConfig, type Plugin } from "vite";

const at = (...path: string[]): string => join(import.meta.dirname, ...path);

/** `virtual:models` lists the files of models/, each with its game and the address of its hashed copy. */
function shippedModels(): Plugin {
  const id = "virtual:models";
  return {
    name: "shipped-models",
    resolveId: (source) => (source === id ? `\0${id}` : undefined),
    load(source) {
      if (source !== `\0${id}`) return undefined;
      const files = readdirSync(at("models")).filter((file) => file.endsWith(".json"));
      const imports = files.map(
        (file, i) => `import url${i} from ${JSON.stringify(`${at("models", file)}?url`)};`,
      );
      const entries = files.map((file, i) => {
        const { game } = JSON.parse(readFileSync(at("models", file), "utf8"));
        return `{ ...${JSON.stringify({ name: basename(file, ".json"), game })}, url: url${i} }`;
      });
      return `${imports.join("\n")}\nexport default [${entries.join(", ")}];`;
    },
  };
}

export default defineConfig({
  root: at("web"),
  // Every address is relative to the script, so the site works from any folder or origin.
  base: "./",
  plugins: [shippedModels()],
  resolve: { alias: { "#wasm": at("build", "wasm", "wasm") } },
  server: { host: "127.0.0.1" },
  preview: { host: "127.0.0.1" },
  worker: { format: "es" },
  build: {
    outDir: at("dist"),
    emptyOutDir: true,
    target: "es2022",
    cssTarget: ["chrome123", "firefox120", "safari17.5"],
    assetsInlineLimit: 0,
    modulePreload: false,
    rolldownOptions: {
      input: { page: at("web", "index.html"), afterstate: at("web", "afterstate.ts") },
      output: {
        // Only the script that other pages name keeps its name. Hashes keep versions of the rest from meeting.
        entryFileNames: ({ name }) => (name === "afterstate" ? "[name].js" : "assets/[name]-[hash].js"),
      },
    },
  },
});
