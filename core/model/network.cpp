#include "core/model/network.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "core/model/quantise.hpp"

namespace afterstate {
namespace {

Embedding read_embedding(Fields fields, const Encoder& encoder) {
  Embedding embedding{.lanes = fields.small_integer("lanes", {lane_block, max_lanes}),
                      .shift = fields.small_integer("shift", {0, max_shift})};
  if (embedding.lanes % lane_block != 0) fields.refuse("lanes", "must be a multiple of 32");
  embedding.skip = fields.numbers("skip", embedding.lanes);

  const std::vector<float> weights = fields.matrix("weights", index_count(encoder), embedding.lanes);
  if (!std::ranges::all_of(weights, [](float weight) { return weight == std::floor(weight); })) {
    fields.refuse("weights", "must be whole numbers");
  }
  if (std::any_of(weights.begin(), weights.begin() + embedding.lanes,
                  [](float weight) { return weight != 0; })) {
    fields.refuse("weights", "must start with a row of zeros");
  }
  if (largest_sum(encoder, weights, embedding.lanes) > lane_limit) {
    fields.refuse("weights", "can add up to more than 32767 in a lane; use a smaller shift");
  }
  embedding.weights.assign(weights.begin(), weights.end());
  fields.finish();
  return embedding;
}

Layer read_layer(Fields& fields, int inputs) {
  Layer layer{.inputs = fields.small_integer("inputs", {1, max_layer_width}),
              .outputs = fields.small_integer("outputs", {1, max_layer_width}),
              .activation = fields.choice<Activation>("activation", activation_names)};
  if (layer.inputs != inputs) {
    fields.refuse("inputs",
                  "is " + std::to_string(layer.inputs) + ", but it is given " + std::to_string(inputs));
  }
  layer.biases = fields.numbers("biases", layer.outputs);
  layer.weights = fields.matrix("weights", layer.inputs, layer.outputs);
  fields.finish();
  return layer;
}

Json list(std::span<const float> numbers) {
  Json result = Json::array();
  for (const float number : numbers) result.push_back(shortest(number));
  return result;
}

Json list(std::span<const std::int16_t> numbers) { return numbers; }

template <class T>
Json rows(const std::vector<T>& numbers, std::size_t columns) {
  Json result = Json::array();
  for (std::size_t at = 0; at < numbers.size(); at += columns) {
    result.push_back(list(std::span(numbers).subspan(at, columns)));
  }
  return result;
}

}  // namespace

std::int64_t parameter_count(const Network& network) {
  std::size_t count =
      network.embedding ? network.embedding->weights.size() + network.embedding->skip.size() : 0;
  for (const Layer& layer : network.layers) count += layer.weights.size() + layer.biases.size();
  return static_cast<std::int64_t>(count);
}

Network read_network(Fields fields, const Encoder& encoder) {
  Network network;
  int width = encoder.inputs;
  if (is_sparse(encoder)) {
    network.embedding = read_embedding(fields.object("embedding"), encoder);
    width = network.embedding->lanes;
  }
  for (Fields& layer : fields.objects("layers", max_layers)) {
    network.layers.push_back(read_layer(layer, width));
    width = network.layers.back().outputs;
  }
  if (network.layers.empty() || width != encoder.outputs) {
    fields.refuse("layers", "must end in a layer with " + std::to_string(encoder.outputs) +
                                " outputs to fit the encoder " + std::string(encoder.name));
  }
  fields.finish();
  return network;
}

Json to_json(const Network& network) {
  Json result;
  if (const auto& embedding = network.embedding) {
    result["embedding"] = {
        {"lanes", embedding->lanes}, {"shift", embedding->shift}, {"skip", list(embedding->skip)}};
    result["embedding"]["weights"] = rows(embedding->weights, embedding->lanes);
  }
  for (const Layer& layer : network.layers) {
    result["layers"].push_back({{"inputs", layer.inputs},
                                {"outputs", layer.outputs},
                                {"activation", activation_names[ordinal(layer.activation)]},
                                {"biases", list(layer.biases)},
                                {"weights", rows(layer.weights, layer.outputs)}});
  }
  return result;
}

}  // namespace afterstate
