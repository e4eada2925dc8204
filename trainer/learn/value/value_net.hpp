// The sparse value network in floats, for training. Play uses its quantised copy.
#pragma once

#include <span>

#include "trainer/learn/adam.hpp"
#include "trainer/learn/mlp.hpp"
#include "trainer/learn/value/explorer.hpp"

namespace afterstate {

struct ValueNetSettings {
  int lanes = 0;
  std::vector<int> hidden;
  /// The network works in units of this much value, so that its outputs are near 1. An error of more than one
  /// unit pulls no harder than one of exactly that size.
  float value_scale = 1;
  /// Adam's epsilon for the embedding. It keeps a pattern that is seldom seen from leaping each time it is.
  float embedding_epsilon = 0;
  /// The embedding is played and saved in steps of 2 to the minus this. Each step coarser saves a bit a
  /// weight.
  int shift = max_shift;
};

class ValueNet {
 public:
  /// Starts from `start` if there is one, otherwise from weights drawn with `seed`.
  ValueNet(const Encoder& encoder, const ValueNetSettings& settings, const Network* start, Seed seed);

  /// One step of Adam on all the samples together. Returns their mean absolute error before it.
  float fit(std::span<const Samples> batches, float learning_rate);

  [[nodiscard]] Network network() const;

  [[nodiscard]] Json save() const;
  void restore(Fields state);

 private:
  ValueNet(const Encoder& encoder, const ValueNetSettings& settings, const Network& network);

  const Encoder* encoder_;
  float value_scale_;
  int shift_;
  Eigen::Index lanes_;
  /// The embedding's rows, then the skip weights as one more.
  Eigen::VectorXf rows_;
  Eigen::VectorXf row_gradients_;
  Adam row_optimiser_;
  Mlp head_;
  Adam head_optimiser_;
  Matrix sums_;
  Matrix active_;
  Matrix sum_gradients_;
};

}  // namespace afterstate
