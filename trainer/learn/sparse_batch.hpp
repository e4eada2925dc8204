// A batch of inputs that keeps only the numbers that are not zero. Most of a board is empty, so a first layer
// that skips the zeros does a small part of the work.
#pragma once

#include <span>
#include <vector>

#include <Eigen/Core>

namespace afterstate {

/// Stands for a matrix with one column for each sample.
class SparseBatch {
 public:
  void clear();
  void add(std::span<const float> sample);

  [[nodiscard]] Eigen::Index samples() const { return std::ssize(starts_) - 1; }

  /// `result` = `weights` x this.
  void multiply(const Eigen::Ref<const Eigen::MatrixXf>& weights, Eigen::MatrixXf& result) const;
  /// `result` = `deltas` x the transpose of this. `result` has its shape already.
  void multiply_transposed(const Eigen::MatrixXf& deltas, Eigen::Ref<Eigen::MatrixXf> result) const;

 private:
  struct Entry {
    int input;
    float value;
  };

  [[nodiscard]] std::span<const Entry> entries(Eigen::Index sample) const {
    return std::span(entries_).subspan(starts_[sample], starts_[sample + 1] - starts_[sample]);
  }

  std::vector<Entry> entries_;
  /// Where each sample's entries start, and where the last one's end.
  std::vector<std::size_t> starts_{0};
};

}  // namespace afterstate
