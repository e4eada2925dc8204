#include "trainer/learn/q/q_network.hpp"

namespace afterstate {
namespace {

/// From advantages and a value to Q-values.
Matrix joining(int actions, bool dueling) {
  Matrix head = Matrix::Identity(actions, dueling ? actions + 1 : actions);
  if (dueling) {
    head.leftCols(actions).array() -= 1.0F / static_cast<float>(actions);
    head.rightCols(1).setOnes();
  }
  return head;
}

/// The way back: the advantages are the Q-values less their mean, and the value is that mean.
Matrix splitting(int actions, bool dueling) {
  Matrix split = joining(actions, dueling).transpose();
  if (dueling) split.bottomRows(1) /= static_cast<float>(actions);
  return split;
}

/// The layers whose outputs are `matrix` times those of `layers`.
std::vector<Layer> followed_by(std::vector<Layer> layers, const Matrix& matrix) {
  Layer& last = layers.back();
  const auto multiply = [&](std::vector<float>& numbers, int columns) {
    const Matrix product = matrix * Matrix::Map(numbers.data(), last.outputs, columns);
    numbers.assign(product.data(), product.data() + product.size());
  };
  multiply(last.weights, last.inputs);
  multiply(last.biases, 1);
  last.outputs = static_cast<int>(matrix.rows());
  return layers;
}

}  // namespace

QNetwork::QNetwork(const std::vector<Layer>& layers, bool dueling)
    : head_(joining(layers.back().outputs, dueling)),
      mlp_(followed_by(layers, splitting(layers.back().outputs, dueling))) {}

std::vector<Layer> QNetwork::layers() const { return followed_by(mlp_.layers(), head_); }

Matrix QNetwork::forward(const SparseBatch& inputs) { return head_ * mlp_.forward(inputs); }

void QNetwork::backward(const SparseBatch& inputs, const Matrix& q_gradient) {
  mlp_.backward(inputs, head_.transpose() * q_gradient);
}

}  // namespace afterstate
