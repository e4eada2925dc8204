#include "core/model/inference.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <memory>
#include <utility>

#include "core/simd.hpp"

namespace afterstate {
namespace {

using Floats = Vector<float>;
using Shorts = Vector<std::int16_t>;
constexpr int floats_per_vector = Floats::size;

Floats relu(Floats x) { return xsimd::max(x, Floats(0)); }

/// `Vectors` vectors of outputs from `first` on, for `Rows` rows, with every sum held in a register.
template <int Rows, int Vectors>
void dense_block(const Layer& layer, int first, Tile<const float> in, Tile<float> out) {
  const auto load = [](const float* from) {
    std::array<Floats, Vectors> vectors;
    for (Floats& vector : vectors)
      vector = Floats::load_unaligned(std::exchange(from, from + floats_per_vector));
    return vectors;
  };
  std::array<std::array<Floats, Vectors>, Rows> sums;
  sums.fill(load(&layer.biases[first]));

  const float* weights = &layer.weights[first];
  for (int i = 0; i < layer.inputs; ++i, weights += layer.biases.size()) {
    // A lone row is bound by memory, and most of its inputs are zero: empty cells, or units that ReLU shut.
    if (Rows == 1 && in[0][i] == 0) continue;
    const std::array<Floats, Vectors> weight = load(weights);
    for (int row = 0; row < Rows; ++row) {
      const Floats input(in[row][i]);
      for (int v = 0; v < Vectors; ++v) sums[row][v] = xsimd::fma(input, weight[v], sums[row][v]);
    }
  }
  for (int row = 0; row < Rows; ++row) {
    for (std::ptrdiff_t v = 0; v < Vectors; ++v)
      sums[row][v].store_unaligned(out[row] + first + v * floats_per_vector);
  }
}

/// Covers the outputs from `first` on with the widest blocks that fit.
template <int Rows, int Vectors = (Rows == 1 ? 8 : 3)>
void dense_blocks(const Layer& layer, int first, Tile<const float> in, Tile<float> out) {
  constexpr int step = Vectors * floats_per_vector;
  for (; first + step <= std::ssize(layer.biases); first += step)
    dense_block<Rows, Vectors>(layer, first, in, out);
  if constexpr (Vectors > 1) dense_blocks<Rows, (Vectors + 1) / 2>(layer, first, in, out);
}

/// The rows of a tile follow one another, so they are one run of vectors.
void activate(Activation activation, std::span<float> values) {
  const auto apply = [&](auto function) {
    for (std::size_t at = 0; at < values.size(); at += floats_per_vector)
      function(Floats::load_unaligned(&values[at])).store_unaligned(&values[at]);
  };
  if (activation == Activation::relu) apply([](Floats x) { return relu(x); });
  if (activation == Activation::sigmoid)
    apply([](Floats x) { return Floats(1) / (Floats(1) + xsimd::exp(-x)); });
}

/// Sums `Lanes` lanes of the indexed rows in registers.
template <int Lanes>
[[gnu::always_inline]] inline void sum_rows(Tile<const std::int16_t> table, std::span<const Index> indices,
                                            std::int16_t* result) {
  std::array<Shorts, Lanes / Shorts::size> sums;
  sums.fill(Shorts(0));
  // Zeros follow the indices, and row 0 adds nothing.
  for (const Index* four = indices.data(); four < indices.data() + indices.size(); four += 4) {
    for (int i = 0; i < 4; ++i) {
      const std::int16_t* row = table[four[i]];
      for (std::size_t v = 0; v < sums.size(); ++v) sums[v] += Shorts::load_aligned(row + v * Shorts::size);
    }
  }
  for (std::size_t v = 0; v < sums.size(); ++v) sums[v].store_aligned(result + v * Shorts::size);
}

}  // namespace

Inference::Inference(Network network) : layers_(std::move(network.layers)) {
  if (network.embedding) {
    const std::vector<std::int16_t>& weights = network.embedding->weights;
    embedding_.resize(weights.size() / lane_block);
    std::memcpy(embedding_.data(), weights.data(), weights.size() * sizeof(std::int16_t));
    integer_layer_ = IntegerLayer::make(*network.embedding, layers_.front());
    skip_ = std::move(network.embedding->skip);
    lane_unit_ = std::ldexp(1.0F, -network.embedding->shift);
    widest_ = network.embedding->lanes;
  }
  for (Layer& layer : layers_) {
    const std::ptrdiff_t width = whole_vectors<float>(layer.outputs);
    std::vector<float> weights(layer.inputs * width);
    for (std::ptrdiff_t i = 0; i < layer.inputs; ++i) {
      std::copy_n(&layer.weights[i * layer.outputs], layer.outputs, &weights[i * width]);
    }
    layer.weights = std::move(weights);
    layer.biases.resize(width);
    widest_ = std::max(widest_, whole_vectors<float>(layer.outputs));
  }
}

inline void Inference::sum_lanes(std::span<const Index> indices, std::int16_t* sums) const {
  const std::ptrdiff_t count = std::ssize(skip_);
  const auto* table = reinterpret_cast<const std::int16_t*>(embedding_.data());
  // The usual sizes have a stride that is known when compiling.
  if (count == lane_block) return sum_rows<lane_block>({table, lane_block}, indices, sums);
  constexpr int wide = 2 * lane_block;
  if (count == wide) return sum_rows<wide>({table, wide}, indices, sums);
  std::ptrdiff_t lane = 0;
  for (; lane + wide <= count; lane += wide) {
    sum_rows<wide>({table + lane, count}, indices, &sums[lane]);
  }
  if (lane < count) sum_rows<lane_block>({table + lane, count}, indices, &sums[lane]);
}

float Inference::float_lanes(const std::int16_t* sums, float* lanes) const {
  Floats skipped(0);
  for (std::ptrdiff_t lane = 0; lane < std::ssize(skip_); lane += Shorts::size) {
    std::ptrdiff_t at = lane;
    for (const auto& half : xsimd::widen(Shorts::load_aligned(&sums[lane]))) {
      const Floats value = xsimd::to_float(half) * lane_unit_;
      skipped = xsimd::fma(value, Floats::load_unaligned(&skip_[at]), skipped);
      relu(value).store_unaligned(lanes + at);
      at += floats_per_vector;
    }
  }
  return xsimd::reduce_add(skipped);
}

template <int Rows, class Inspect>
void Inference::run(const Inputs& inputs, int first, float* outputs, Inspect inspect) const {
  alignas(64) std::array<float, std::size_t{2} * Rows * max_layer_width> scratch;
  float* free_half = scratch.data();
  float* used_half = &scratch[std::size_t{Rows} * widest_];
  const auto rows_for = [&](const Layer& layer) { return Tile<float>{free_half, std::ssize(layer.biases)}; };
  Tile<const float> in{used_half, std::ssize(skip_)};

  std::array<float, Rows> skipped{};
  if (embedding_.empty()) {
    in = {inputs.dense(first).data(), inputs.width()};
  } else {
    alignas(64) std::array<std::int16_t, std::size_t{Rows} * max_lanes> lanes;
    const Tile<std::int16_t> sums{lanes.data(), in.stride};
    for (int row = 0; row < Rows; ++row) sum_lanes(inputs.sparse(first + row), sums[row]);
    if (integer_layer_) {
      integer_layer_->run<Rows>({sums.data, sums.stride}, rows_for(layers_.front()), skipped);
    } else {
      for (int row = 0; row < Rows; ++row) skipped[row] = float_lanes(sums[row], used_half + row * in.stride);
    }
  }
  for (const Layer& layer : layers_) {
    const Tile<float> out = rows_for(layer);
    if (!integer_layer_ || &layer != layers_.data()) dense_blocks<Rows>(layer, 0, in, out);
    activate(layer.activation, {out[0], out[Rows]});
    in = {out.data, out.stride};
    std::swap(free_half, used_half);
    inspect(in[0], layer.outputs);
  }
  for (int row = 0; row < Rows; ++row) {
    for (int i = 0; i < layers_.back().outputs; ++i) *outputs++ = in[row][i] + skipped[row];
  }
}

void Inference::operator()(const Inputs& inputs, std::vector<float>& outputs) const {
  const std::size_t width = layers_.back().outputs;
  outputs.resize(inputs.rows() * width);
  const auto unseen = [](const float*, int) {};
  if (inputs.rows() < tile_rows) {
    for (int row = 0; row < inputs.rows(); ++row) run<1>(inputs, row, &outputs[row * width], unseen);
    return;
  }
  for (int next = 0; next < inputs.rows(); next += tile_rows) {
    // The last tile overlaps the one before it, which is cheaper than running its rows alone.
    const int row = std::min(next, inputs.rows() - tile_rows);
    run<tile_rows>(inputs, row, &outputs[row * width], unseen);
  }
}

std::vector<std::vector<float>> Inference::activations(const Inputs& inputs, int row) const {
  std::vector<std::vector<float>> stages;
  if (!embedding_.empty()) {
    alignas(64) std::array<std::int16_t, max_lanes> sums;
    sum_lanes(inputs.sparse(row), sums.data());
    float_lanes(sums.data(), stages.emplace_back(skip_.size()).data());
  }
  std::vector<float> outputs(layers_.back().outputs);
  run<1>(inputs, row, outputs.data(),
         [&](const float* values, int count) { stages.emplace_back(values, values + count); });
  stages.back() = outputs;
  return stages;
}

Evaluator make_evaluator(Network network) {
  return [inference = std::make_shared<const Inference>(std::move(network))](
             const Inputs& inputs, std::vector<float>& outputs) { (*inference)(inputs, outputs); };
}

std::string_view vector_instructions() { return Arch::name(); }

}  // namespace afterstate
