#include "trainer/learn/mlp.hpp"

#include <cmath>
#include <utility>

#include "core/error.hpp"

namespace afterstate {
namespace {

/// More than fit in a model file.
constexpr std::int64_t max_weights = 32'000'000;

void check_size(int inputs, std::span<const int> hidden, int outputs) {
  std::int64_t weights = 0;
  for (const int width : hidden) weights += std::int64_t{std::exchange(inputs, width)} * width;
  if (weights + std::int64_t{inputs} * outputs > max_weights) {
    throw Error("hidden makes a network of more than 32 million weights; use fewer or narrower layers");
  }
}

/// A stage's part of the parameters or the gradients, as an outputs x inputs matrix and as a vector.
auto weights_in(auto& numbers, const auto& stage) {
  return Matrix::Map(&numbers[stage.offset], stage.outputs, stage.inputs);
}

auto biases_in(auto& numbers, const auto& stage) {
  return numbers.segment(stage.offset + stage.outputs * stage.inputs, stage.outputs);
}

}  // namespace

std::vector<Layer> random_layers(int inputs, std::span<const int> hidden, int outputs, Random& random) {
  check_size(inputs, hidden, outputs);
  std::vector<Layer> layers;
  for (std::size_t i = 0; i <= hidden.size(); ++i) {
    const bool last = i == hidden.size();
    Layer layer{.inputs = i == 0 ? inputs : hidden[i - 1],
                .outputs = last ? outputs : hidden[i],
                .activation = last ? Activation::linear : Activation::relu};
    // This keeps the size of the signal steady through ReLUs. The outputs start smaller.
    const float bound = std::sqrt((last ? 1.0F : 6.0F) / static_cast<float>(layer.inputs));
    layer.weights.resize(static_cast<std::size_t>(layer.inputs) * layer.outputs);
    for (float& weight : layer.weights) weight = random.between(-bound, bound);
    layer.biases.resize(layer.outputs);
    layers.push_back(std::move(layer));
  }
  return layers;
}

Mlp::Mlp(const std::vector<Layer>& layers) {
  std::vector<float> numbers;
  for (const Layer& layer : layers) {
    stages_.push_back({layer.inputs, layer.outputs, layer.activation, std::ssize(numbers)});
    numbers.insert(numbers.end(), layer.weights.begin(), layer.weights.end());
    numbers.insert(numbers.end(), layer.biases.begin(), layer.biases.end());
  }
  parameters_ = std::make_shared<Eigen::VectorXf>(Eigen::VectorXf::Map(numbers.data(), std::ssize(numbers)));
  gradients_.setZero(parameters().size());
}

std::vector<Layer> Mlp::layers() const {
  std::vector<Layer> layers;
  for (const Stage& stage : stages_) {
    const float* weights = &parameters()[stage.offset];
    const float* biases = weights + stage.outputs * stage.inputs;
    layers.push_back({static_cast<int>(stage.inputs),
                      static_cast<int>(stage.outputs),
                      stage.activation,
                      {weights, biases},
                      {biases, biases + stage.outputs}});
  }
  return layers;
}

const Matrix& Mlp::forward(const Matrix& inputs) {
  stages_[0].values.noalias() = weights_in(parameters(), stages_[0]) * inputs;
  return finish_forward();
}

const Matrix& Mlp::forward(const SparseBatch& inputs) {
  inputs.multiply(weights_in(parameters(), stages_[0]), stages_[0].values);
  return finish_forward();
}

const Matrix& Mlp::finish_forward() {
  for (std::size_t i = 0; i < stages_.size(); ++i) {
    Stage& stage = stages_[i];
    Matrix& values = stage.values;
    if (i > 0) values.noalias() = weights_in(parameters(), stage) * stages_[i - 1].values;
    values.colwise() += biases_in(parameters(), stage);
    if (stage.activation == Activation::relu) values = values.cwiseMax(0.0F);
    if (stage.activation == Activation::sigmoid) values = values.array().logistic();
  }
  return stages_.back().values;
}

void Mlp::backward(const Matrix& inputs, const Matrix& output_gradient, Matrix* input_gradient) {
  start_backward(output_gradient);
  weights_in(gradients_, stages_[0]).noalias() = delta_ * inputs.transpose();
  if (input_gradient == nullptr) return;
  input_gradient->noalias() = weights_in(parameters(), stages_[0]).transpose() * delta_;
}

void Mlp::backward(const SparseBatch& inputs, const Matrix& output_gradient) {
  start_backward(output_gradient);
  inputs.multiply_transposed(delta_, weights_in(gradients_, stages_[0]));
}

void Mlp::start_backward(const Matrix& output_gradient) {
  delta_ = output_gradient;
  for (std::size_t i = stages_.size() - 1;; --i) {
    const Stage& stage = stages_[i];
    // Back through the activation, whose slope can be read from its output.
    const auto values = stage.values.array();
    if (stage.activation == Activation::relu) delta_ = (values > 0).select(delta_, 0.0F);
    if (stage.activation == Activation::sigmoid) delta_.array() *= values * (1 - values);

    biases_in(gradients_, stage) = delta_.rowwise().sum();
    if (i == 0) return;
    weights_in(gradients_, stage).noalias() = delta_ * stages_[i - 1].values.transpose();

    // Back through the weights, to the outputs of the stage before.
    earlier_delta_.noalias() = weights_in(parameters(), stage).transpose() * delta_;
    delta_.swap(earlier_delta_);
  }
}

}  // namespace afterstate
