// Where models come from: the site, an address, or the visitor's own library.
import shipped from "virtual:models";
import { download } from "../engine/download";
import type { GameName } from "../engine/types";
import { listModels, readModel, type Shelved } from "../storage/library";

export interface Source {
  label: string;
  /** Unknown until a file from elsewhere has been opened. */
  game?: GameName;
  encoder?: string;
  /** What a link would give as `model`. The visitor's own files have none. */
  address?: string;
  /** The address of the same model as ONNX. */
  onnx?: string;
  /** Its key, if it is in the library. */
  shelved?: Shelved;
  read(): Promise<Uint8Array>;
}

export const firstModel = "versus";

export const shippedSources: Source[] = shipped.map(({ name, game, url, onnx }) => ({
  label: name,
  game,
  address: name,
  onnx,
  read: () => download(url),
}));

/** A shipped model's name, or else an address relative to `base`. */
export function sourceNamed(name: string, encoder?: string, base = document.baseURI): Source {
  const known = shippedSources.find((source) => source.label === name);
  if (known) return known;
  const names = shippedSources.map((source) => source.label).join(", ");
  const address = /[./]/.test(name) && URL.canParse(name, base) ? new URL(name, base) : undefined;
  return {
    label: address?.pathname.split("/").at(-1) || name,
    encoder,
    address: address?.href,
    read: async () => {
      if (!address) throw new Error(`No model has that name. There are: ${names}.`);
      return download(address, { cache: "no-cache" });
    },
  };
}

export async function librarySources(): Promise<Source[]> {
  return (await listModels()).map((key) => ({
    label: key[0],
    game: key[1],
    encoder: key[2],
    shelved: key,
    read: () => readModel(key),
  }));
}
