// npm runs `prepare` after any install in the checkout, and it is also the only script that npm runs to build a
// dependency from git. Only the second needs the build, and then npm was started in another project.
import { realpathSync } from "node:fs";
import { join, sep } from "node:path";
import { main, root, run } from "./process.mjs";

const folder = (path) => join(realpathSync(path), sep);

if (!folder(process.env.INIT_CWD ?? root).startsWith(folder(root))) {
  await main(() => run(process.execPath, ["scripts/tasks.mjs", "build"]));
}
