// Reads what ONNX Runtime Web does not expose about a file. Field numbers are those of onnx.proto.
import { PbfReader } from "pbf";

const model = { graph: 7, metadata: 14 };
const graph = { initializer: 5 };
const tensor = { dataLocation: 14, external: 1 };
const entry = { key: 1, value: 2 };

/** Calls `read` for each field of a message; fields that it leaves unread are skipped. */
function eachField(bytes: Uint8Array, read: (field: number, reader: PbfReader) => void): void {
  const reader = new PbfReader(bytes);
  reader.readFields((field) => read(field, reader), undefined);
  if (reader.pos !== bytes.length) throw new RangeError();
}

function hasExternalData(graphBytes: Uint8Array): boolean {
  let found = false;
  eachField(graphBytes, (field, reader) => {
    if (field !== graph.initializer) return;
    eachField(reader.readBytes(), (inner, values) => {
      if (inner === tensor.dataLocation && values.readVarint() === tensor.external) found = true;
    });
  });
  return found;
}

function readEntry(bytes: Uint8Array): [key: string, value: string] {
  const pair: [string, string] = ["", ""];
  eachField(bytes, (field, reader) => {
    if (field === entry.key) pair[0] = reader.readString();
    if (field === entry.value) pair[1] = reader.readString();
  });
  return pair;
}

/** The model document under the metadata key `afterstate`, if the file has one. */
export function readDocument(bytes: Uint8Array): string | undefined {
  const metadata = new Map<string, string>();
  let external = false;
  try {
    eachField(bytes, (field, reader) => {
      if (field === model.graph) external = hasExternalData(reader.readBytes());
      if (field === model.metadata) metadata.set(...readEntry(reader.readBytes()));
    });
  } catch {
    throw new Error("The ONNX file is cut off or damaged. Download or export it again.");
  }
  if (external) {
    throw new Error("The ONNX file keeps its weights in external data. Export it as a single file.");
  }
  return metadata.get("afterstate");
}
