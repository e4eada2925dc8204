// A network run by ONNX Runtime Web. It is large, so only the worker for ONNX files includes it.

import { env, InferenceSession, Tensor } from "onnxruntime-web/wasm";
import { readDocument } from "./onnx-metadata";

export interface Graph {
  /** Our metadata; empty in a file from elsewhere. */
  document: string;
  sparse: boolean;
  inputs: number;
  outputs: number;
  /** Takes whole rows of inputs, and gives each row's outputs in turn. */
  run(rows: Float32Array | Int32Array): Promise<Float32Array>;
}

interface Port {
  name: string;
  type: string;
  /** False if the graph was exported for one row at a time. */
  batched: boolean;
  rowShape: number[];
  rowSize: number;
}

function onlyPort(ports: readonly InferenceSession.ValueMetadata[], kind: string, types: string[]): Port {
  const [port] = ports;
  if (!port?.isTensor || ports.length > 1) {
    throw new Error(`The graph has ${ports.length} ${kind}s; it must have exactly one, a tensor.`);
  }
  if (!types.includes(port.type))
    throw new Error(`The graph's ${kind} is ${port.type}, not ${types.join(" or ")}.`);
  const [rows, ...rest] = port.shape;
  const rowShape = rest.filter((size) => typeof size === "number");
  if (rowShape.length < rest.length || (typeof rows === "number" && rows > 1)) {
    throw new Error(
      `The graph's ${kind} has the shape [${port.shape.join(", ")}]; it must be [rows, a fixed size].`,
    );
  }
  const rowSize = rowShape.reduce((product, size) => product * size, 1);
  return { name: port.name, type: port.type, batched: rows !== 1, rowShape, rowSize };
}

/** `runtime` is ONNX Runtime Web's own WebAssembly. */
export async function openGraph(bytes: Uint8Array, runtime: Uint8Array): Promise<Graph> {
  const document = readDocument(bytes) ?? "";
  // One thread needs no special headers.
  env.wasm.numThreads = 1;
  env.wasm.wasmBinary = runtime;
  const session = await InferenceSession.create(bytes, { logSeverityLevel: 4 }).catch((error: Error) => {
    throw new Error(
      `ONNX Runtime cannot load the file: ${String(error.message).replace(/^.*ERROR_MESSAGE: /, "")}`,
    );
  });
  const input = onlyPort(session.inputMetadata, "input", ["float32", "int32", "int64"]);
  const output = onlyPort(session.outputMetadata, "output", ["float32"]);

  async function runBatch(rows: Float32Array | Int32Array): Promise<Float32Array> {
    const data = input.type === "int64" ? BigInt64Array.from(rows, BigInt) : rows;
    const tensor = new Tensor(data, [rows.length / input.rowSize, ...input.rowShape]);
    return (await session.run({ [input.name]: tensor }))[output.name]?.data as Float32Array;
  }

  async function runSingly(rows: Float32Array | Int32Array): Promise<Float32Array> {
    const outputs: number[] = [];
    for (let at = 0; at < rows.length; at += input.rowSize) {
      outputs.push(...(await runBatch(rows.slice(at, at + input.rowSize))));
    }
    return Float32Array.from(outputs);
  }

  const run = input.batched ? runBatch : runSingly;
  return { document, sparse: input.type !== "float32", inputs: input.rowSize, outputs: output.rowSize, run };
}
