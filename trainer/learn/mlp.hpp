// Dense layers that can be trained: the forward pass and backpropagation, a batch at a time.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include <Eigen/Core>

#include "core/game/random.hpp"
#include "core/model/network.hpp"
#include "trainer/learn/sparse_batch.hpp"

namespace afterstate {

/// A batch has one column for each sample.
using Matrix = Eigen::MatrixXf;

/// ReLU layers of the `hidden` widths and a linear output layer, with He's uniform initialisation.
std::vector<Layer> random_layers(int inputs, std::span<const int> hidden, int outputs, Random& random);

/// Copies share their parameters, and nothing else, so that several threads can each run one.
class Mlp {
 public:
  explicit Mlp(const std::vector<Layer>& layers);

  [[nodiscard]] std::vector<Layer> layers() const;

  /// Returns the outputs, and remembers each layer's for `backward`.
  const Matrix& forward(const Matrix& inputs);
  const Matrix& forward(const SparseBatch& inputs);

  /// Given the inputs of the last `forward` and the loss's gradient at its outputs, sets `gradients`, and the
  /// gradient at the inputs if that is wanted.
  void backward(const Matrix& inputs, const Matrix& output_gradient, Matrix* input_gradient = nullptr);
  void backward(const SparseBatch& inputs, const Matrix& output_gradient);

  /// Each layer's weights and then its biases, in one vector for the optimiser.
  [[nodiscard]] Eigen::VectorXf& parameters() { return *parameters_; }
  [[nodiscard]] const Eigen::VectorXf& parameters() const { return *parameters_; }
  /// In the same order.
  [[nodiscard]] Eigen::VectorXf& gradients() { return gradients_; }

 private:
  /// A layer's shape, where its numbers start, and its outputs in the last forward pass.
  struct Stage {
    Eigen::Index inputs;
    Eigen::Index outputs;
    Activation activation;
    Eigen::Index offset;
    Matrix values;
  };

  /// The rest of a forward pass, once the first stage's values are its weights times the inputs.
  const Matrix& finish_forward();
  /// Sets all gradients but those of the first stage's weights, and leaves that stage's `delta_`.
  void start_backward(const Matrix& output_gradient);

  std::vector<Stage> stages_;
  std::shared_ptr<Eigen::VectorXf> parameters_;
  Eigen::VectorXf gradients_;
  /// The gradient at one stage's sums, before its activation.
  Matrix delta_;
  Matrix earlier_delta_;
};

}  // namespace afterstate
