// The page's own reader of ONNX files is TypeScript, which libFuzzer cannot reach.
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { readDocument } from "../../web/engine/onnx-metadata";
import { root } from "../program/program";

test("an ONNX file that is cut or changed at any byte is read, or refused by its cause", () => {
  const file = gunzipSync(readFileSync(`${root}/tests/files/version-1/dense.onnx.gz`));
  expect(JSON.parse(readDocument(file)).format).toBe("afterstate-model");
  const refusals = new Set();
  for (let at = 0; at < file.length; at++) {
    const changes = [0, 0x7f, 0x80, 0xff].map((byte) =>
      Buffer.from(file).fill(byte, at, Math.min(at + 1 + (at % 9), file.length)),
    );
    for (const damaged of [file.subarray(0, at), ...changes]) {
      try {
        readDocument(damaged);
      } catch (error) {
        refusals.add(error.message);
      }
    }
  }
  expect([...refusals]).toEqual([expect.stringContaining("cut off or damaged")]);
});
