#include "trainer/learn/sparse_batch.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>

namespace afterstate {
namespace {

constexpr int mask_bits = 32;

/// Bit i tells whether number i is not zero. With a constant count this compiles to vector comparisons.
std::uint32_t non_zeros(const float* numbers, int count) {
  std::uint32_t mask = 0;
  for (int i = 0; i < count; ++i) mask |= (numbers[i] != 0 ? 1U : 0U) << i;
  return mask;
}

/// Covers `rows` rows with calls of `visit(first_row, zeros)`. The arrays of zeros have fixed sizes, the
/// largest that fit, so that sums of their type stay in registers.
template <int Size = 64>
void in_blocks(Eigen::Index rows, const auto& visit, Eigen::Index first = 0) {
  for (; first + Size <= rows; first += Size) visit(first, Eigen::Array<float, Size, 1>::Zero().eval());
  if constexpr (Size > 1) in_blocks<Size / 2>(rows, visit, first);
}

}  // namespace

void SparseBatch::clear() {
  entries_.clear();
  starts_.resize(1);
}

void SparseBatch::add(std::span<const float> sample) {
  const auto size = static_cast<int>(sample.size());
  for (int first = 0; first < size; first += mask_bits) {
    std::uint32_t mask = first + mask_bits <= size ? non_zeros(&sample[first], mask_bits)
                                                   : non_zeros(&sample[first], size - first);
    // `mask & (mask - 1)` is `mask` without its lowest bit.
    for (; mask != 0; mask &= mask - 1) {
      const int input = first + std::countr_zero(mask);
      entries_.emplace_back() = {input, sample[input]};
    }
  }
  starts_.push_back(entries_.size());
}

void SparseBatch::multiply(const Eigen::Ref<const Eigen::MatrixXf>& weights, Eigen::MatrixXf& result) const {
  result.resize(weights.rows(), samples());
  in_blocks(weights.rows(), [&]<class Block>(Eigen::Index row, const Block& zeros) {
    for (Eigen::Index sample = 0; sample < samples(); ++sample) {
      Block sum = zeros;
      for (const auto [input, value] : entries(sample))
        sum += value * Block::Map(&weights.coeffRef(row, input));
      Block::Map(&result(row, sample)) = sum;
    }
  });
}

void SparseBatch::multiply_transposed(const Eigen::MatrixXf& deltas,
                                      Eigen::Ref<Eigen::MatrixXf> result) const {
  result.setZero();
  in_blocks(deltas.rows(), [&]<class Block>(Eigen::Index row, const Block& /*zeros*/) {
    for (Eigen::Index sample = 0; sample < samples(); ++sample) {
      const Block delta = Block::Map(&deltas(row, sample));
      for (const auto [input, value] : entries(sample)) Block::Map(&result(row, input)) += value * delta;
    }
  });
}

}  // namespace afterstate
