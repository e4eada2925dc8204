// Finds a conda installer, or fetches a pinned official micromamba release when the machine has none.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { announce, Failure, findProgram } from "./process.mjs";

const release = "2.9.0-0";
const builds = {
  "linux x64": ["linux-64", "366cd9cd8be14df1ab8ed50352a82111082a36686b2d389fdb79a92c3fafb3e3"],
  "linux arm64": ["linux-aarch64", "9f93b974adcb4d166996af969b6cd371287d1a3e52733704727884d9b74cb7a7"],
  "darwin arm64": ["osx-arm64", "ec2a072f028e1a7cf20f3e2e74d5a8127cf5a5f27636375b5359811565f4e5be"],
};
const wayOut = "Put micromamba, mamba or conda on PATH and run this again.";

async function download(address) {
  try {
    const response = await fetch(address);
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    return Buffer.from(await response.arrayBuffer());
  } catch (error) {
    throw new Failure(`Could not download ${address} (${error.cause?.message ?? error.message}). ${wayOut}`);
  }
}

/** The installer to run, and the variables it needs. A fetched one keeps all its files in `folder`. */
export async function findInstaller(folder) {
  const found = findProgram("micromamba", "mamba", "conda");
  if (found) return { program: found, env: {} };

  const home = join(folder, `micromamba-${release}`);
  const program = join(home, "micromamba");
  if (!existsSync(program)) {
    const machine = `${process.platform} ${process.arch}`;
    if (!builds[machine]) throw new Failure(`No micromamba build is pinned for ${machine}. ${wayOut}`);
    const [platform, sha256] = builds[machine];
    announce(`Fetching micromamba ${release}`);
    const bytes = await download(
      `https://github.com/mamba-org/micromamba-releases/releases/download/${release}/micromamba-${platform}`,
    );
    if (createHash("sha256").update(bytes).digest("hex") !== sha256) {
      throw new Failure(`The micromamba download does not match its pinned checksum. ${wayOut}`);
    }
    mkdirSync(home, { recursive: true });
    writeFileSync(`${program}.part`, bytes, { mode: 0o755 });
    renameSync(`${program}.part`, program);
  }
  return { program, env: { MAMBA_ROOT_PREFIX: join(home, "root") } };
}
