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

const [float32, int64, bool] = [1, 7, 9];

function port(name, shape, type = float32) {
  const dimensions = shape.map((size) => [1, [[typeof size === "number" ? 1 : 2, size]]]);
  const tensorType = [
    [1, type],
    [2, dimensions],
  ];
  return [
    [1, name],
    [2, [[1, tensorType]]],
  ];
}

const node = (operator, inputs, output, ...more) => [
  1,
  [...inputs.map((name) => [1, name]), [2, output], [4, operator], ...more],
];

/** The parts of a graph that pass `x` round a loop with no end, and then on as `output`. */
function endlessLoop(shape, output) {
  const body = [
    node("Identity", ["going"], "going on"),
    node("Identity", ["carried"], "carried on"),
    [2, "body"],
    [11, port("turn", [], int64)],
    [11, port("going", [], bool)],
    [11, port("carried", shape)],
    [12, port("going on", [], bool)],
    [12, port("carried on", shape)],
  ];
  const attribute = [
    [1, "body"],
    [6, body],
    [20, 5],
  ];
  const always = [
    [2, bool],
    [8, "always"],
    [9, Uint8Array.of(1)],
  ];
  return [node("Loop", ["", "always", "x"], output, [5, attribute]), [5, always]];
}

const file = (graph) =>
  message([
    [1, 8],
    [7, graph],
    [8, [[2, 17]]],
  ]);

/** One matrix product. `weight(input, output)` fills the matrix; `rows` is the batch's size or its name. */
export function linearGraph({ inputs, outputs, weight, rows = "batch", external = false, hangs = false }) {
  const weights = Float32Array.from({ length: inputs * outputs }, (_, i) =>
    weight(Math.floor(i / outputs), i % outputs),
  );

  const matrix = [
    [1, inputs],
    [1, outputs],
    [2, float32],
    [8, "w"],
    external ? [14, 1] : [9, new Uint8Array(weights.buffer)],
  ];
  const graph = [
    ...(hangs ? endlessLoop([rows, inputs], "late") : []),
    node("MatMul", [hangs ? "late" : "x", "w"], "y"),
    [2, "main_graph"],
    [5, matrix],
    [11, port("x", [rows, inputs])],
    [12, port("y", [rows, outputs])],
  ];
  return file(graph);
}

const integers = (name, values) => [
  5,
  [
    [1, values.length],
    [2, int64],
    [8, name],
    [9, new Uint8Array(BigInt64Array.from(values, BigInt).buffer)],
  ],
];

/** Minus the sum of a row's numbers, which come in this shape. A name in it is a size that is left open. */
export function summingGraph(shape) {
  const axes = shape.slice(1).map((_, i) => i + 1);
  return file([
    node("ReduceSum", ["x", "axes"], "sum"),
    node("Flatten", ["sum"], "flat"),
    node("Neg", ["flat"], "y"),
    [2, "main_graph"],
    integers("axes", axes),
    [11, port("x", shape)],
    [12, port("y", [shape[0], 1])],
  ]);
}
