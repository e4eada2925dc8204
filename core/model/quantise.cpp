#include "core/model/quantise.hpp"

#include <algorithm>
#include <cmath>

#include "core/error.hpp"
#include "core/simd.hpp"

namespace afterstate {

float largest_sum(const Encoder& encoder, std::span<const float> weights, std::size_t lanes) {
  using Floats = Vector<float>;
  std::vector<float> sums(lanes);
  const float* row = &weights[lanes];
  for (const Table& table : encoder.tables) {
    std::vector<float> largest(lanes);
    for (int i = 0; i < table.size; ++i, row += lanes) {
      for (std::size_t lane = 0; lane < lanes; lane += Floats::size) {
        const Floats size = xsimd::abs(Floats::load_unaligned(row + lane));
        xsimd::max(size, Floats::load_unaligned(&largest[lane])).store_unaligned(&largest[lane]);
      }
    }
    for (std::size_t lane = 0; lane < lanes; ++lane)
      sums[lane] += largest[lane] * static_cast<float>(table.picks);
  }
  return std::ranges::max(sums);
}

Embedding quantise(const Encoder& encoder, std::span<const float> weights, std::span<const float> skip,
                   int finest_shift) {
  Embedding embedding{
      .lanes = static_cast<int>(skip.size()), .shift = finest_shift, .skip = {skip.begin(), skip.end()}};
  // Rounding can add a half to each weight in a sum.
  const float room = lane_limit - static_cast<float>(encoder.inputs);
  const float largest = largest_sum(encoder, weights, skip.size());
  while (embedding.shift >= 0 && std::ldexp(largest, embedding.shift) > room) --embedding.shift;
  // A NaN never wins a comparison, so `largest` may have missed it.
  int lost = 0;
  for (const float weight : weights) lost += std::isnan(weight) ? 1 : 0;
  if (embedding.shift < 0 || lost > 0) throw Error("the weights have diverged; try a lower learning rate");

  const float scale = std::ldexp(1.0F, embedding.shift);
  embedding.weights.resize(weights.size());
  std::ranges::transform(weights, embedding.weights.begin(), [scale](float weight) {
    return static_cast<std::int16_t>(static_cast<int>(std::rint(weight * scale)));
  });
  return embedding;
}

}  // namespace afterstate
