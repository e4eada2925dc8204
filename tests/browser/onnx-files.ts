// Small ONNX files with none of our metadata, as another framework would export them.
import { PbfWriter } from "pbf";

/** A protobuf message from [field, value] pairs: numbers are varints, and lists are nested messages. */
function message(fields) {
  const writer = new PbfWriter();
  for (const [field, value] of fields) {
    if (typeof value === "number") writer.writeVarintField(field, value);
    else if (typeof value === "string") writer.writeStringField(field, value);
    else writer.writeBytesField(field, Array.isArray(value) ? message(value) : value);
  }
  return writer.finish();
}

const float32 = 1;

function port(name, shape) {
  const dimensions = shape.map((size) => [1, [[typeof size === "number" ? 1 : 2, size]]]);
  const tensorType = [
    [1, float32],
    [2, dimensions],
  ];
  return [
    [1, name],
    [2, [[1, tensorType]]],
  ];
}

/** One matrix product. `weight(input, output)` fills the matrix; `rows` is the batch's size or its name. */
export function linearGraph({ inputs, outputs, weight, rows = "batch", external = false }) {
  const weights = Float32Array.from({ length: inputs * outputs }, (_, i) =>
    weight(Math.floor(i / outputs), i % outputs),
  );
  const node = [
    [1, "x"],
    [1, "w"],
    [2, "y"],
    [4, "MatMul"],
  ];
  const matrix = [
    [1, inputs],
    [1, outputs],
    [2, float32],
    [8, "w"],
    external ? [14, 1] : [9, new Uint8Array(weights.buffer)],
  ];
  const graph = [
    [1, node],
    [2, "main_graph"],
    [5, matrix],
    [11, port("x", [rows, inputs])],
    [12, port("y", [rows, outputs])],
  ];
  return message([
    [1, 8],
    [7, graph],
    [8, [[2, 17]]],
  ]);
}
