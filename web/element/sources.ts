// Where models come from: the site, an address, or a file that the visitor opened or trained.
import shipped from "virtual:models";
import { checkSize, download } from "../engine/download";
import type { GameName } from "../engine/types";

export interface Source {
  label: string;
  /** Unknown until a visitor's own file has been opened. */
  game?: GameName;
  encoder?: string;
  read(): Promise<Uint8Array>;
}

export const firstModel = "versus";

export const shippedSources: Source[] = shipped.map(({ name, game, url }) => ({
  label: name,
  game,
  read: () => download(url),
}));

/** A shipped model's name, or else an address relative to the page. */
export function sourceNamed(name: string, encoder?: string): Source {
  const known = shippedSources.find((source) => source.label === name);
  if (known) return known;
  const names = shippedSources.map((source) => source.label).join(", ");
  return {
    label: name.split(/[?#]/)[0]?.split("/").at(-1) || name,
    encoder,
    read: async () => {
      if (!/[./]/.test(name)) throw new Error(`No model has that name. There are: ${names}.`);
      return download(new URL(name, document.baseURI), { cache: "no-cache" });
    },
  };
}

/** Reads the file once, so that it can be chosen again after it has changed or gone. */
export function fileSource(file: File): Source {
  let bytes: Uint8Array | undefined;
  return {
    label: file.name,
    read: async () => {
      checkSize(file.size);
      bytes ??= new Uint8Array(await file.arrayBuffer());
      return bytes;
    },
  };
}
