// Runs a network with vector instructions, from one source for native and WebAssembly builds.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/model/inputs.hpp"
#include "core/model/integer_layer.hpp"
#include "core/model/network.hpp"

namespace afterstate {

/// A network laid out for speed. It never changes, so threads can share it.
class Inference {
 public:
  explicit Inference(Network network);

  /// An `Evaluator`.
  void operator()(const Inputs& inputs, std::vector<float>& outputs) const;

  /// For one row, the lanes (if there is an embedding) and then each layer's outputs.
  [[nodiscard]] std::vector<std::vector<float>> activations(const Inputs& inputs, int row) const;

 private:
  /// Cache-line aligned, so that no vector load straddles two lines.
  struct alignas(64) LaneBlock {
    std::array<std::int16_t, lane_block> lanes;
  };

  void sum_lanes(std::span<const Index> indices, std::int16_t* sums) const;
  /// Writes the lanes after their ReLU, and returns the skip connection's share of the output.
  float float_lanes(const std::int16_t* sums, float* lanes) const;

  /// Runs `Rows` rows from `first` on, and shows `inspect(values, count)` the first row after each layer.
  template <int Rows, class Inspect>
  void run(const Inputs& inputs, int first, float* outputs, Inspect inspect) const;

  std::vector<LaneBlock> embedding_;
  std::vector<float> skip_;
  float lane_unit_ = 1;
  /// Stands in for the first layer and the skip connection, if their weights allow.
  std::optional<IntegerLayer> integer_layer_;
  /// With each row of weights, and the biases, padded with zeros to whole vectors.
  std::vector<Layer> layers_;
  /// The room that one row of any stage needs.
  int widest_ = 0;
};

/// Shares one `Inference` among all copies of the result.
Evaluator make_evaluator(Network network);

/// The instruction set that this build's vector code uses, such as "fma3+avx2" or "wasm".
std::string_view vector_instructions();

}  // namespace afterstate
