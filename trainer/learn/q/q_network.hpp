// A network with one output for each action, which may have a dueling head.
//
// A dueling network's last layer gives an advantage A for each action and then one value V for the position:
// Q(a) = V + A(a) - mean(A). Every step then teaches V, whichever action was taken. The formula is linear, so
// it is one fixed matrix, which folds into the last layer when the model is saved.
#pragma once

#include <vector>

#include "trainer/learn/mlp.hpp"

namespace afterstate {

class QNetwork {
 public:
  /// Starts with the Q-values of these plain layers, the last of which is linear.
  QNetwork(const std::vector<Layer>& layers, bool dueling);

  /// Plain layers that give the same Q-values.
  [[nodiscard]] std::vector<Layer> layers() const;

  /// The Q-values: a row for each action and a column for each sample.
  Matrix forward(const SparseBatch& inputs);

  /// Sets `gradients`, given the inputs of the last `forward` and the loss's gradient at its Q-values.
  void backward(const SparseBatch& inputs, const Matrix& q_gradient);

  [[nodiscard]] Eigen::VectorXf& parameters() { return mlp_.parameters(); }
  [[nodiscard]] const Eigen::VectorXf& parameters() const { return mlp_.parameters(); }
  [[nodiscard]] Eigen::VectorXf& gradients() { return mlp_.gradients(); }

 private:
  /// Turns the last layer's outputs into Q-values.
  Matrix head_;
  Mlp mlp_;
};

}  // namespace afterstate
