// A network run by ONNX Runtime Web. It is large, so only the worker for ONNX files includes it.

import { env, InferenceSession, Tensor } from "onnxruntime-web/wasm";
import { readDocument } from "./onnx-metadata";

type Rows = Float32Array | Int32Array;

/** As in core/model/fit.hpp. */
const anyWidth = -1;
const mostFixedRows = 4096;

export interface Graph {
  /** Our metadata; empty in a file from elsewhere. */
  document: string;
  sparse: boolean;
  /** `anyWidth` if the graph leaves it open. */
  inputs: number;
  outputs: number;
  /** Takes whole rows of `width` inputs, and gives each row's outputs in turn. */
  run(rows: Rows, width: number): Promise<Float32Array>;
}

interface Port {
  name: string;
  type: string;
  /** Exporters fix the size of a batch unless told not to. */
  fixedRows?: number;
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
  const open = kind === "input" && rest.length === 1 && typeof rest[0] !== "number";
  const rowShape = open ? [anyWidth] : rest.filter((size) => typeof size === "number");
  if (rows === undefined || rowShape.length < rest.length) {
    throw new Error(
      `The graph's ${kind} has the shape [${port.shape.join(", ")}]; it must be [batch, width].`,
    );
  }
  const fixedRows = typeof rows === "number" && rows > 0 ? rows : undefined;
  if (fixedRows && fixedRows > mostFixedRows) {
    throw new Error(`The graph's ${kind} has a fixed batch size above the limit of ${mostFixedRows}.`);
  }
  const rowSize = rowShape.reduce((product, size) => product * size, 1);
  return { name: port.name, type: port.type, fixedRows, rowShape, rowSize };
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

  async function runBatch(rows: Rows, width: number): Promise<Float32Array> {
    const data = input.type === "int64" ? BigInt64Array.from(rows, BigInt) : rows;
    const rowShape = input.rowSize === anyWidth ? [width] : input.rowShape;
    const tensor = new Tensor(data, [rows.length / width, ...rowShape]);
    return (await session.run({ [input.name]: tensor }))[output.name]?.data as Float32Array;
  }

  async function run(rows: Rows, width: number): Promise<Float32Array> {
    if (!input.fixedRows) return runBatch(rows, width);
    const outputs: number[] = [];
    const size = input.fixedRows * width;
    for (let at = 0; at < rows.length; at += size) {
      // The last batch is filled up with rows of zeros, whose outputs are dropped.
      const batch = input.type === "float32" ? new Float32Array(size) : new Int32Array(size);
      batch.set(rows.subarray(at, at + size));
      for (const value of await runBatch(batch, width)) outputs.push(value);
    }
    return Float32Array.from(outputs.slice(0, (rows.length / width) * output.rowSize));
  }

  return { document, sparse: input.type !== "float32", inputs: input.rowSize, outputs: output.rowSize, run };
}
