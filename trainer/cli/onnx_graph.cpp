#include "trainer/cli/onnx_graph.hpp"

#include <cmath>
#include <cstring>

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <onnx/checker.h>
#include <onnx/onnx_pb.h>

#include "core/error.hpp"
#include "core/model/fit.hpp"

namespace afterstate {
namespace {

using Tensor = onnx::TensorProto;

// Newer versions add nothing that these graphs use, and fewer runtimes load them.
constexpr int ir_version = 8;
constexpr int opset_version = 17;

constexpr std::int64_t max_fixed_rows = 4096;
constexpr std::int64_t max_row_size = 1 << 24;

/// By `Activation`.
constexpr std::array<std::string_view, 3> activation_operators{"Identity", "Relu", "Sigmoid"};

void declare(onnx::ValueInfoProto& value, const std::string& name, Tensor::DataType type, int width) {
  value.set_name(name);
  auto& tensor = *value.mutable_type()->mutable_tensor_type();
  tensor.set_elem_type(type);
  tensor.mutable_shape()->add_dim()->set_dim_param("batch");
  tensor.mutable_shape()->add_dim()->set_dim_value(width);
}

/// Returns the constant's name.
template <class T>
std::string constant(onnx::GraphProto& graph, const std::string& name, Tensor::DataType type,
                     const std::vector<T>& numbers, std::initializer_list<std::int64_t> shape) {
  Tensor& tensor = *graph.add_initializer();
  tensor.set_name(name);
  tensor.set_data_type(type);
  for (const std::int64_t size : shape) tensor.add_dims(size);
  tensor.set_raw_data(reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(T));
  return name;
}

/// Returns the name of the node's output, which is its own.
std::string node(onnx::GraphProto& graph, const std::string& name, std::string_view op,
                 std::initializer_list<std::string> inputs, std::pair<std::string, int> attribute = {}) {
  onnx::NodeProto& added = *graph.add_node();
  added.set_name(name);
  added.set_op_type(std::string(op));
  for (const std::string& input : inputs) added.add_input(input);
  added.add_output(name);
  if (!attribute.first.empty()) {
    onnx::AttributeProto& setting = *added.add_attribute();
    setting.set_name(attribute.first);
    setting.set_type(onnx::AttributeProto::INT);
    setting.set_i(attribute.second);
  }
  return name;
}

/// Returns the name of the lanes' sums.
std::string add_embedding(onnx::GraphProto& graph, const Embedding& embedding, int rows) {
  const auto whole =
      constant(graph, "embedding.weights", Tensor::INT16, embedding.weights, {rows, embedding.lanes});
  const auto unit =
      constant(graph, "embedding.unit", Tensor::FLOAT, std::vector{std::ldexp(1.0F, -embedding.shift)}, {1});
  const auto axis = constant(graph, "embedding.axis", Tensor::INT64, std::vector<std::int64_t>{1}, {1});
  const auto table = node(graph, "embedding.floats", "Cast", {whole}, {"to", Tensor::FLOAT});
  const auto picked = node(graph, "embedding.picked", "Gather", {table, "input"});
  const auto sums = node(graph, "embedding.sums", "ReduceSum", {picked, axis}, {"keepdims", 0});
  return node(graph, "lanes", "Mul", {sums, unit});
}

onnx::GraphProto graph_of(const Network& network, const Encoder& encoder) {
  onnx::GraphProto graph;
  graph.set_name(std::string(encoder.name));
  declare(*graph.add_input(), "input", network.embedding ? Tensor::INT32 : Tensor::FLOAT, encoder.inputs);
  declare(*graph.add_output(), "output", Tensor::FLOAT, encoder.outputs);

  std::string last = "input";
  std::string skipped;
  if (const auto& embedding = network.embedding) {
    const auto lanes = add_embedding(graph, *embedding, index_count(encoder));
    const auto skip =
        constant(graph, "embedding.skip", Tensor::FLOAT, embedding->skip, {embedding->lanes, 1});
    skipped = node(graph, "skipped", "MatMul", {lanes, skip});
    last = node(graph, "lanes.active", "Relu", {lanes});
  }
  for (std::size_t i = 0; i < network.layers.size(); ++i) {
    const Layer& layer = network.layers[i];
    const std::string name = fmt::format("layer{}", i);
    const auto weights =
        constant(graph, name + ".weights", Tensor::FLOAT, layer.weights, {layer.inputs, layer.outputs});
    const auto biases = constant(graph, name + ".biases", Tensor::FLOAT, layer.biases, {layer.outputs});
    const auto sums = node(graph, fmt::format("{}.sums", name), "Gemm", {last, weights, biases});
    last = node(graph, name, activation_operators[ordinal(layer.activation)], {sums});
  }
  if (network.embedding) {
    node(graph, "output", "Add", {last, skipped});
  } else {
    node(graph, "output", "Identity", {last});
  }
  return graph;
}

/// Empty if the graph has no such constant.
template <class T>
std::vector<T> numbers_named(const onnx::GraphProto& graph, const std::string& name) {
  for (const Tensor& tensor : graph.initializer()) {
    if (tensor.name() != name || tensor.raw_data().size() < sizeof(T)) continue;
    std::vector<T> numbers(tensor.raw_data().size() / sizeof(T));
    std::memcpy(numbers.data(), tensor.raw_data().data(), numbers.size() * sizeof(T));
    return numbers;
  }
  return {};
}

/// Reads the network that `graph_of` would have been given, and proves the guess by writing it again.
std::optional<Network> network_of(const onnx::GraphProto& graph, const Encoder& encoder) {
  Network network;
  int width = encoder.inputs;
  if (is_sparse(encoder)) {
    const auto unit = numbers_named<float>(graph, "embedding.unit");
    Embedding embedding{.weights = numbers_named<std::int16_t>(graph, "embedding.weights"),
                        .skip = numbers_named<float>(graph, "embedding.skip")};
    if (unit.empty() || !std::isnormal(unit[0]) || embedding.skip.empty()) return std::nullopt;
    if (embedding.weights.size() != embedding.skip.size() * index_count(encoder)) return std::nullopt;
    embedding.shift = -std::ilogb(unit[0]);
    width = embedding.lanes = static_cast<int>(embedding.skip.size());
    network.embedding = std::move(embedding);
  }
  for (const onnx::NodeProto& step : graph.node()) {
    const std::string name = fmt::format("layer{}", network.layers.size());
    if (step.name() != name) continue;
    const auto activation = std::ranges::find(activation_operators, step.op_type());
    Layer layer{.inputs = width,
                .activation = static_cast<Activation>(activation - activation_operators.begin()),
                .weights = numbers_named<float>(graph, name + ".weights"),
                .biases = numbers_named<float>(graph, name + ".biases")};
    if (activation == activation_operators.end() || layer.biases.empty()) return std::nullopt;
    if (layer.weights.size() != layer.biases.size() * width) return std::nullopt;
    width = layer.outputs = static_cast<int>(layer.biases.size());
    network.layers.push_back(std::move(layer));
  }
  if (graph_of(network, encoder).SerializeAsString() != graph.SerializeAsString()) return std::nullopt;
  const Json document = to_json(network);
  return read_network(Fields(document, "network"), encoder);
}

/// The numbers in one row of a batch, which may be folded into several dimensions.
std::int64_t row_size(const onnx::ValueInfoProto& value, bool may_be_open) {
  const auto& dimensions = value.type().tensor_type().shape().dim();
  const auto refusal = [&](std::string_view complaint) {
    return Error(fmt::format("the graph's \"{}\" {}", value.name(), complaint));
  };
  if (dimensions.empty()) throw refusal("must have the shape [batch, width]");
  if (dimensions[0].dim_value() > max_fixed_rows) {
    throw refusal(fmt::format("has a fixed batch size above the limit of {}", max_fixed_rows));
  }
  if (may_be_open && dimensions.size() == 2 && !dimensions[1].has_dim_value()) return any_width;
  std::int64_t size = 1;
  for (int i = 1; i < dimensions.size(); ++i) {
    const std::int64_t factor = dimensions[i].dim_value();
    if (factor < 1 || factor > max_row_size / size) throw refusal("must have the shape [batch, width]");
    size *= factor;
  }
  return size;
}

Signature signature_of(const onnx::GraphProto& graph) {
  // Older exporters list the constants among the inputs.
  std::vector<const onnx::ValueInfoProto*> inputs;
  for (const auto& input : graph.input()) {
    const auto is_it = [&](const Tensor& tensor) { return tensor.name() == input.name(); };
    if (std::ranges::none_of(graph.initializer(), is_it)) inputs.push_back(&input);
  }
  if (inputs.size() != 1 || graph.output_size() != 1) {
    throw Error(fmt::format("the graph has {} inputs and {} outputs; it must have one of each", inputs.size(),
                            graph.output_size()));
  }
  const int type = inputs[0]->type().tensor_type().elem_type();
  if ((type != Tensor::FLOAT && type != Tensor::INT32 && type != Tensor::INT64) ||
      graph.output(0).type().tensor_type().elem_type() != Tensor::FLOAT) {
    throw Error("the graph must take float32, int32 or int64, and give float32");
  }
  return {.sparse = type != Tensor::FLOAT,
          .inputs = row_size(*inputs[0], /*may_be_open=*/true),
          .outputs = row_size(graph.output(0), /*may_be_open=*/false)};
}

}  // namespace

std::string to_onnx(const Model& model) {
  if (!model.network) throw Error("this model's network is an ONNX graph that Afterstate did not write");
  onnx::ModelProto file;
  file.set_ir_version(ir_version);
  file.add_opset_import()->set_version(opset_version);
  file.set_producer_name("afterstate");
  *file.mutable_graph() = graph_of(*model.network, *model.encoder);
  onnx::StringStringEntryProto& metadata = *file.add_metadata_props();
  metadata.set_key(std::string(onnx_metadata_key));
  metadata.set_value(compact(describe(model)));
  onnx::checker::check_model(file, /*full_check=*/true);
  return file.SerializeAsString();
}

Model from_onnx(const std::string& bytes, std::string_view encoder_name) {
  refuse_stand_ins(bytes);
  onnx::ModelProto file;
  if (!file.ParseFromString(bytes) || !file.has_graph() || file.opset_import().empty()) {
    throw Error("this is not an ONNX file, or it is cut off");
  }
  for (const Tensor& tensor : file.graph().initializer()) {
    if (tensor.data_location() == Tensor::EXTERNAL) {
      throw Error("the weights are in another file (ONNX external data); export the model as a single file");
    }
  }
  std::optional<std::string_view> metadata;
  for (const auto& entry : file.metadata_props()) {
    if (entry.key() == onnx_metadata_key) metadata = entry.value();
  }
  Model model = model_for_graph(signature_of(file.graph()), metadata, encoder_name);
  if (metadata) model.network = network_of(file.graph(), *model.encoder);
  return model;
}

}  // namespace afterstate
