#include "core/model/integer_layer.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

#include "core/simd.hpp"

namespace afterstate {
namespace {

using Shorts = Vector<std::int16_t>;
using Ints = Vector<std::int32_t>;
using Floats = Vector<float>;

constexpr int largest_weight = std::numeric_limits<std::int16_t>::max();

/// The weights into one output.
template <class T>
struct Fan {
  T* first;
  int count;
  std::ptrdiff_t stride;
  T& operator[](int lane) const { return first[lane * stride]; }
};

/// The smallest power of two in which no weight is above `limit`, nor their sum above twice that. Lanes fit
/// in 16 bits, so a sum of products then fits in 32.
template <class T>
float unit_for(Fan<T> weights, int limit) {
  double largest = 0;
  double sum = 0;
  for (int lane = 0; lane < weights.count; ++lane) {
    largest = std::max<double>(largest, std::abs(weights[lane]));
    sum += std::abs(weights[lane]);
  }
  int exponent = 0;
  std::frexp(std::max(largest, sum / 2) / limit, &exponent);
  return std::ldexp(1.0F, std::max(exponent, -64));
}

void round_fan(Fan<float> weights) {
  // Rounding can add a half to each weight.
  const float unit = unit_for(weights, largest_weight - weights.count);
  for (int lane = 0; lane < weights.count; ++lane) weights[lane] = std::rint(weights[lane] / unit) * unit;
}

/// Calls `store(lane, weight in units)` and returns the unit, unless a weight is no whole number of them.
template <class Store>
std::optional<float> as_integers(Fan<const float> weights, Store store) {
  const float unit = unit_for(weights, largest_weight);
  for (int lane = 0; lane < weights.count; ++lane) {
    const float units = weights[lane] / unit;
    if (units != std::rint(units) || !std::isfinite(units)) return std::nullopt;
    store(lane, static_cast<std::int16_t>(units));
  }
  return unit;
}

}  // namespace

void round_for_integers(Network& network) {
  Layer& layer = network.layers.front();
  for (int output = 0; output < layer.outputs; ++output)
    round_fan({&layer.weights[output], layer.inputs, layer.outputs});
  if (network.embedding) round_fan({network.embedding->skip.data(), layer.inputs, 1});
}

std::optional<IntegerLayer> IntegerLayer::make(const Embedding& embedding, const Layer& layer) {
  const std::size_t width = whole_vectors<float>(layer.outputs);
  IntegerLayer result;
  result.weights_.resize(embedding.lanes * width);
  result.skip_.resize(embedding.lanes);
  result.units_.resize(width);
  result.biases_ = layer.biases;
  result.biases_.resize(width);

  for (int output = 0; output < layer.outputs; ++output) {
    const auto unit = as_integers({&layer.weights[output], layer.inputs, layer.outputs},
                                  [&](int lane, std::int16_t weight) {
                                    result.weights_[2 * (lane / 2 * width + output) + lane % 2] = weight;
                                  });
    if (!unit) return std::nullopt;
    result.units_[output] = std::ldexp(*unit, -embedding.shift);
  }
  const auto unit = as_integers({embedding.skip.data(), embedding.lanes, 1},
                                [&](int lane, std::int16_t weight) { result.skip_[lane] = weight; });
  if (!unit) return std::nullopt;
  result.skip_unit_ = std::ldexp(*unit, -embedding.shift);
  return result;
}

/// Covers the outputs from `first` on, `Vectors` vectors at a time while they last, with the sums in
/// registers.
template <int Rows, int Vectors>
void IntegerLayer::run_outputs(int first, Tile<const std::int16_t> active, Tile<float> out) const {
  constexpr int step = Vectors * Ints::size;
  const std::ptrdiff_t width = std::ssize(biases_);
  for (; first + step <= width; first += step) {
    std::array<std::array<Ints, Vectors>, Rows> sums;
    for (auto& row : sums) row.fill(Ints(0));
    const std::int16_t* weights = &weights_[std::size_t{2} * first];
    for (std::size_t lane = 0; lane < skip_.size(); lane += 2, weights += 2 * width) {
      std::array<Shorts, Vectors> weight;
      for (int v = 0; v < Vectors; ++v) weight[v] = Shorts::load_unaligned(weights + v * Shorts::size);
      for (int row = 0; row < Rows; ++row) {
        std::int32_t pair = 0;
        std::memcpy(&pair, active[row] + lane, sizeof pair);
        const Shorts pairs = xsimd::bitwise_cast<std::int16_t>(Ints(pair));
        for (int v = 0; v < Vectors; ++v) sums[row][v] += dot_pairs(pairs, weight[v]);
      }
    }
    for (int v = 0; v < Vectors; ++v) {
      const std::size_t at = first + v * Ints::size;
      const Floats unit = Floats::load_unaligned(&units_[at]);
      const Floats bias = Floats::load_unaligned(&biases_[at]);
      for (int row = 0; row < Rows; ++row)
        xsimd::fma(xsimd::to_float(sums[row][v]), unit, bias).store_unaligned(out[row] + at);
    }
  }
  if constexpr (Vectors > 1) run_outputs<Rows, Vectors / 2>(first, active, out);
}

template <int Rows>
void IntegerLayer::run(Tile<const std::int16_t> lanes, Tile<float> out,
                       std::span<float, Rows> skipped) const {
  alignas(64) std::array<std::int16_t, std::size_t{Rows} * max_lanes> scratch;
  const Tile<std::int16_t> active{scratch.data(), lanes.stride};
  for (int row = 0; row < Rows; ++row) {
    Ints sum(0);
    for (std::size_t lane = 0; lane < skip_.size(); lane += Shorts::size) {
      const Shorts values = Shorts::load_aligned(lanes[row] + lane);
      sum += dot_pairs(values, Shorts::load_unaligned(&skip_[lane]));
      xsimd::max(values, Shorts(0)).store_aligned(active[row] + lane);
    }
    skipped[row] = static_cast<float>(xsimd::reduce_add(sum)) * skip_unit_;
  }
  run_outputs<Rows, 2>(0, {active.data, active.stride}, out);
}

template void IntegerLayer::run<1>(Tile<const std::int16_t>, Tile<float>, std::span<float, 1>) const;
template void IntegerLayer::run<tile_rows>(Tile<const std::int16_t>, Tile<float>,
                                           std::span<float, tile_rows>) const;

}  // namespace afterstate
