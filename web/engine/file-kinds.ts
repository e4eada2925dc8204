// Files are told apart by their contents, never by their names.

/** Every ONNX file opens with its IR version, varint field 1. No text file starts with that byte. */
export const isOnnx = (bytes: Uint8Array): boolean => bytes[0] === 1 << 3;

export function isReplay(bytes: Uint8Array): boolean {
  return !isOnnx(bytes) && /"format"\s*:\s*"afterstate-replay"/.test(new TextDecoder().decode(bytes));
}
