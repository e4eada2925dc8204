// A network as plain data: dense layers, after an embedding if its input is sparse.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/encode/encoder.hpp"
#include "core/model/fields.hpp"

namespace afterstate {

enum class Activation : std::uint8_t { linear, relu, sigmoid };
inline constexpr std::array<std::string_view, 3> activation_names{"linear", "relu", "sigmoid"};

inline constexpr int max_layer_width = 4096;
inline constexpr int max_layers = 64;
/// An embedding's lanes come in blocks, so that they fill whole vector registers.
inline constexpr int lane_block = 32;
inline constexpr int max_lanes = 1024;
inline constexpr int max_shift = 14;

struct Layer {
  int inputs = 0;
  int outputs = 0;
  Activation activation = Activation::linear;
  /// The weight from input i to output o is at `i * outputs + o`.
  std::vector<float> weights;
  std::vector<float> biases;

  bool operator==(const Layer&) const = default;
};

/// The rows that an input names are summed into the lanes, and the layers take the lanes after a ReLU.
/// Weights are whole multiples of a power of two, so the sum is exact in 16-bit integers and in floats alike.
struct Embedding {
  int lanes = 0;
  /// A weight stands for `weight / 2^shift`.
  int shift = 0;
  /// Row after row.
  std::vector<std::int16_t> weights;
  /// Weights from the lanes, before their ReLU, straight to the output.
  std::vector<float> skip;

  bool operator==(const Embedding&) const = default;
};

struct Network {
  std::optional<Embedding> embedding;
  std::vector<Layer> layers;

  bool operator==(const Network&) const = default;
};

std::int64_t parameter_count(const Network& network);

/// Reads a network and checks that it fits the encoder.
Network read_network(Fields fields, const Encoder& encoder);
Json to_json(const Network& network);

}  // namespace afterstate
