#include <cmath>
#include <functional>

#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "trainer/learn/adam.hpp"
#include "trainer/learn/q/q_network.hpp"

using namespace afterstate;
using Catch::Approx;

// These tests use plain loops. They are compiled unoptimised, and any of Eigen's arithmetic that they
// instantiated could take the place of the library's own.
namespace {

constexpr int input_count = 37;
constexpr int output_count = 3;
constexpr int sample_count = 5;

std::span<float> numbers_of(auto& matrix) { return {matrix.data(), static_cast<std::size_t>(matrix.size())}; }

Matrix random_matrix(int rows, Random& random, float share_of_zeros = 0) {
  Matrix matrix(rows, sample_count);
  for (float& number : numbers_of(matrix)) number = random.chance(share_of_zeros) ? 0 : random.between(-1, 1);
  return matrix;
}

SparseBatch sparse(Matrix& inputs) {
  SparseBatch batch;
  for (std::size_t i = 0; i < sample_count; ++i)
    batch.add(numbers_of(inputs).subspan(i * input_count, input_count));
  return batch;
}

/// The first is 64 + 4 + 2 + 1 wide, so that it takes blocks of several sizes.
std::vector<Layer> some_layers(Random& random, Activation activation) {
  std::vector<Layer> layers = random_layers(input_count, std::array{71, 6}, output_count, random);
  for (Layer& layer : layers) {
    if (layer.activation == Activation::relu) layer.activation = activation;
    for (float& bias : layer.biases) bias = random.between(-0.5F, 0.5F);
  }
  return layers;
}

/// A loss whose gradient at the outputs is `slopes`.
double weighted_sum(const Matrix& outputs, const Matrix& slopes) {
  double sum = 0;
  for (Eigen::Index i = 0; i < outputs.size(); ++i) sum += double{outputs.data()[i]} * slopes.data()[i];
  return sum;
}

/// Moves each number a little each way, and compares the loss's slope with its gradient. Where a ReLU
/// switches within the move the two sides differ, and the gradient must lie between them.
void check_slopes(std::span<float> numbers, std::span<const float> gradients,
                  const std::function<double()>& loss) {
  constexpr float nudge = 1.0F / 256;
  constexpr double tolerance = 1e-3;
  const double middle = loss();
  int wrong = 0;
  int large = 0;
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    const float kept = numbers[i];
    numbers[i] = kept + nudge;
    const double above = (loss() - middle) / nudge;
    numbers[i] = kept - nudge;
    const double below = (middle - loss()) / nudge;
    numbers[i] = kept;
    if (gradients[i] < std::min(above, below) - tolerance ||
        gradients[i] > std::max(above, below) + tolerance)
      ++wrong;
    if (std::abs(gradients[i]) > 5 * tolerance) ++large;
  }
  CHECK(wrong == 0);
  CHECK(large > std::ssize(numbers) / 20);
}

}  // namespace

TEST_CASE("backpropagation agrees with finite differences, for parameters and for inputs") {
  Random random{1};
  Mlp mlp(some_layers(random, GENERATE(Activation::relu, Activation::sigmoid, Activation::linear)));
  Matrix inputs = random_matrix(input_count, random);
  const Matrix slopes = random_matrix(output_count, random);
  Matrix input_gradient;
  mlp.forward(inputs);
  mlp.backward(inputs, slopes, &input_gradient);

  const auto loss = [&] { return weighted_sum(mlp.forward(inputs), slopes); };
  check_slopes(numbers_of(mlp.parameters()), numbers_of(mlp.gradients()), loss);
  check_slopes(numbers_of(inputs), numbers_of(input_gradient), loss);
}

TEST_CASE("backpropagation through a sparse first layer and a dueling head agrees with finite differences") {
  Random random{2};
  QNetwork network(some_layers(random, Activation::relu), GENERATE(false, true));
  Matrix dense = random_matrix(input_count, random, 0.6F);
  const SparseBatch inputs = sparse(dense);
  const Matrix slopes = random_matrix(output_count, random);
  network.forward(inputs);
  network.backward(inputs, slopes);
  check_slopes(numbers_of(network.parameters()), numbers_of(network.gradients()),
               [&] { return weighted_sum(network.forward(inputs), slopes); });
}

TEST_CASE("a dueling head unfolds from plain layers and folds back into them without changing a value") {
  Random random{3};
  const std::vector<Layer> plain = some_layers(random, Activation::relu);
  Matrix inputs = random_matrix(input_count, random, 0.6F);
  QNetwork dueling(plain, true);
  const auto check_same_as = [&](const std::vector<Layer>& layers) {
    Mlp mlp(layers);
    const Matrix& expected = mlp.forward(inputs);
    const Matrix values = dueling.forward(sparse(inputs));
    REQUIRE(expected.size() == values.size());
    for (Eigen::Index i = 0; i < values.size(); ++i)
      CHECK(values.data()[i] == Approx(expected.data()[i]).margin(1e-5));
  };
  check_same_as(plain);
  for (float& parameter : numbers_of(dueling.parameters())) parameter += random.between(-0.05F, 0.05F);
  check_same_as(dueling.layers());
}

TEST_CASE("Adam follows the formulas of its paper") {
  constexpr int size = 1500;
  Random random{4};
  Adam adam(size);
  Eigen::VectorXf parameters(size);
  std::ranges::fill(numbers_of(parameters), 0.0F);
  Eigen::VectorXf gradients(size);
  std::vector<double> expected(size);
  std::vector<double> m(size);
  std::vector<double> v(size);
  for (int t = 1; t <= 20; ++t) {
    for (int i = 0; i < size; ++i) {
      const double g = gradients.data()[i] =
          random.between(-1, 1) * std::pow(0.1F, static_cast<float>(i % 10));
      m[i] = 0.9 * m[i] + 0.1 * g;
      v[i] = 0.999 * v[i] + 0.001 * g * g;
      expected[i] -=
          0.01 * m[i] / (1 - std::pow(0.9, t)) / (std::sqrt(v[i] / (1 - std::pow(0.999, t))) + 1e-8);
    }
    adam.step(parameters, gradients, 0.01F);
  }
  for (int i = 0; i < size; ++i) REQUIRE(parameters.data()[i] == Approx(expected[i]).margin(1e-5));
}
