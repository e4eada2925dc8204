// The layer after an embedding, and the skip connection, in 16-bit integers: twice the products an
// instruction of floats, with no conversion of the lanes. It is used only where it is exact, which is where
// the weights into each output are small whole multiples of one power of two.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/model/network.hpp"
#include "core/model/tile.hpp"

namespace afterstate {

/// Moves those weights of a network with an embedding to the nearest that an `IntegerLayer` can hold.
void round_for_integers(Network& network);

class IntegerLayer {
 public:
  /// Nothing if a weight would have to be rounded.
  static std::optional<IntegerLayer> make(const Embedding& embedding, const Layer& layer);

  /// From aligned rows of lanes, writes the layer's outputs before their activation, in whole vectors, and
  /// the skip connection's share of the network's output. `Rows` is 1 or `tile_rows`.
  template <int Rows>
  void run(Tile<const std::int16_t> lanes, Tile<float> out, std::span<float, Rows> skipped) const;

 private:
  template <int Rows, int Vectors>
  void run_outputs(int first, Tile<const std::int16_t> active, Tile<float> out) const;

  /// For each pair of lanes, for each output, the two weights.
  std::vector<std::int16_t> weights_;
  std::vector<std::int16_t> skip_;
  /// What a whole sum of 1 stands for, in each output and in the skip connection.
  std::vector<float> units_;
  float skip_unit_ = 0;
  std::vector<float> biases_;
};

}  // namespace afterstate
