// A batch of network inputs, one row for each thing to be valued.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace afterstate {

/// A row of an embedding. Row 0 is all zeros and pads short inputs.
using Index = std::uint16_t;

/// Rows are either dense, `width` numbers, or sparse, up to `width` indices. Memory is kept between batches.
class Inputs {
 public:
  /// The room after a sparse row's last index. It starts with zeros, so indices can be read four at a time.
  static constexpr int slack = 16;

  void reset(int width) {
    width_ = width;
    rows_ = 0;
  }

  /// The new row holds old data until it is written.
  std::span<float> add_dense() { return {grow(values_, width_), static_cast<std::size_t>(width_)}; }

  /// `write` is given the start of the new row and returns the end of the indices that it wrote. So that it
  /// can store whole vectors, it may scribble on up to `slack` more.
  template <class Write>
  void add_sparse(Write write) {
    if (counts_.size() <= rows_) counts_.resize(2 * rows_ + 1);
    Index* const first = grow(indices_, width_ + slack);
    Index* const end = write(first);
    std::fill_n(end, 4, 0);
    counts_[rows_ - 1] = static_cast<int>(end - first);
  }

  [[nodiscard]] int rows() const { return static_cast<int>(rows_); }
  [[nodiscard]] int width() const { return width_; }

  [[nodiscard]] std::span<const float> dense(int row) const { return values().subspan(at(row), width_); }
  [[nodiscard]] std::span<const Index> sparse(int row) const {
    return {&indices_[static_cast<std::size_t>(row) * (width_ + slack)],
            static_cast<std::size_t>(counts_[row])};
  }

  /// Dense rows as the [rows, width] tensor that an ONNX graph takes.
  [[nodiscard]] std::span<const float> values() const { return {values_.data(), rows_ * width_}; }

  /// The same for sparse rows, padded with index 0.
  [[nodiscard]] std::vector<std::int32_t> padded_indices() const {
    std::vector<std::int32_t> tensor(rows_ * width_);
    for (int row = 0; row < rows(); ++row) std::ranges::copy(sparse(row), &tensor[at(row)]);
    return tensor;
  }

 private:
  [[nodiscard]] std::size_t at(int row) const { return static_cast<std::size_t>(row) * width_; }

  template <class T>
  T* grow(std::vector<T>& storage, std::size_t width) {
    if (storage.size() < ++rows_ * width) storage.resize(2 * rows_ * width);
    return &storage[(rows_ - 1) * width];
  }

  int width_ = 0;
  std::size_t rows_ = 0;
  std::vector<float> values_;
  std::vector<Index> indices_;
  std::vector<int> counts_;
};

/// Replaces `outputs` with a network's outputs for each row in turn: the engine's own inference, or ONNX
/// Runtime. Several threads may call it at once.
using Evaluator = std::function<void(const Inputs& inputs, std::vector<float>& outputs)>;

}  // namespace afterstate
