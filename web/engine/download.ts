// Fetching files, with failures that say what went wrong.

/** Far above any real model, and low enough for a phone to hold. */
export const largestFile = 64 * 1024 * 1024;

export function checkSize(bytes: number): void {
  if (bytes > largestFile)
    throw new Error(`The file is larger than the limit of ${largestFile / 2 ** 20} MB.`);
}

export async function download(address: string | URL, init?: RequestInit): Promise<Uint8Array<ArrayBuffer>> {
  const response = await fetch(address, init).catch(() => {
    throw new Error(`${address} could not be reached. A file on another site must allow cross-origin reads.`);
  });
  if (!response.ok) throw new Error(`${address} answered with HTTP ${response.status}.`);
  checkSize(Number(response.headers.get("content-length")));
  // A compressed or endless reply has no length to check beforehand.
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  const write = (chunk: Uint8Array<ArrayBuffer>) => {
    size += chunk.length;
    checkSize(size);
    chunks.push(chunk);
  };
  await response.body?.pipeTo(new WritableStream({ write }));
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}

/** Fetches WebAssembly as plain bytes, so that it does not matter which type the server gives it. */
export async function downloadWasm(path: string): Promise<Uint8Array<ArrayBuffer>> {
  const address = new URL(path, import.meta.url);
  const bytes = await download(address);
  if (new TextDecoder().decode(bytes.subarray(0, 4)) !== "\0asm") {
    throw new Error(`${address} is not WebAssembly. The server may have sent an HTML page in its place.`);
  }
  return bytes;
}
