#include "core/model/inference.hpp"

#include <cmath>
#include <iterator>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>

#include "core/game/random.hpp"
#include "core/model/quantise.hpp"

using namespace afterstate;
using Catch::Matchers::WithinAbs;

namespace {

std::vector<float> noise(std::size_t count, Random& random) {
  std::vector<float> numbers(count);
  for (float& number : numbers) number = random.chance(0.2F) ? 0 : random.between(-0.5F, 0.5F);
  return numbers;
}

Layer noisy_layer(int inputs, int outputs, Activation activation, Random& random) {
  return {inputs, outputs, activation, noise(static_cast<std::size_t>(inputs) * outputs, random),
          noise(outputs, random)};
}

/// The layers as a textbook has them, in doubles.
std::vector<double> plain_forward(const std::vector<Layer>& layers, std::vector<double> values) {
  for (const Layer& layer : layers) {
    std::vector<double> sums(layer.biases.begin(), layer.biases.end());
    for (int o = 0; o < layer.outputs; ++o) {
      for (int i = 0; i < layer.inputs; ++i) sums[o] += values[i] * layer.weights[i * layer.outputs + o];
      if (layer.activation == Activation::relu) sums[o] = std::max(sums[o], 0.0);
      if (layer.activation == Activation::sigmoid) sums[o] = 1 / (1 + std::exp(-sums[o]));
    }
    values = sums;
  }
  return values;
}

}  // namespace

TEST_CASE("dense inference matches plain arithmetic for awkward widths and batch sizes") {
  const int width = GENERATE(1, 5, 20, 33, 100);
  Random random{static_cast<Seed>(width)};
  const std::vector layers{noisy_layer(7, width, Activation::relu, random),
                           noisy_layer(width, width, Activation::sigmoid, random),
                           noisy_layer(width, 3, Activation::linear, random)};
  Inputs inputs;
  inputs.reset(7);
  for (int row = 0; row < 7; ++row) std::ranges::copy(noise(7, random), inputs.add_dense().begin());

  const Inference inference({.layers = layers});
  std::vector<float> outputs;
  inference(inputs, outputs);
  REQUIRE(outputs.size() == 21);
  for (int row = 0; row < 7; ++row) {
    const auto expected = plain_forward(layers, {inputs.dense(row).begin(), inputs.dense(row).end()});
    for (int i = 0; i < 3; ++i) REQUIRE_THAT(outputs[row * 3 + i], WithinAbs(expected[i], 1e-5));
  }
  const auto stages = inference.activations(inputs, 6);
  CHECK(stages.size() == 3);
  CHECK(stages.back() == std::vector(outputs.end() - 3, outputs.end()));
}

TEST_CASE("sparse inference matches plain arithmetic on the weights before they were rounded") {
  const std::size_t lanes = GENERATE(32, 64, 96);
  Random random{lanes};
  constexpr std::array<Table, 2> tables{{{10, 2}, {30, 3}}};
  const Encoder encoder{.inputs = 5, .tables = tables};
  std::vector<float> weights = noise(41 * lanes, random);
  std::fill_n(weights.begin(), lanes, 0);
  const std::vector<float> skip = noise(lanes, random);
  const std::vector layers{noisy_layer(static_cast<int>(lanes), 16, Activation::relu, random),
                           noisy_layer(16, 1, Activation::linear, random)};

  Inputs inputs;
  inputs.reset(5);
  for (int row = 0; row < 6; ++row) {
    inputs.add_sparse(
        [&](Index* out) { return std::generate_n(out, row, [&] { return 1 + random.below(40); }); });
  }
  std::vector<float> outputs;
  Inference({quantise(encoder, weights, skip), layers})(inputs, outputs);

  for (int row = 0; row < 6; ++row) {
    std::vector<double> sums(lanes);
    double skipped = 0;
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      for (const Index index : inputs.sparse(row)) sums[lane] += weights[index * lanes + lane];
      skipped += sums[lane] * skip[lane];
      sums[lane] = std::max(sums[lane], 0.0);
    }
    REQUIRE_THAT(outputs[row], WithinAbs(plain_forward(layers, sums)[0] + skipped, 1e-3));
  }
}

TEST_CASE("a layer in integers is exact, even when every lane is at its limit") {
  const int lanes = GENERATE(32, 64, 160);
  const int outputs = GENERATE(1, 16, 27);
  Random random{static_cast<Seed>(lanes + outputs)};
  Network network{Embedding{.lanes = lanes, .shift = 14, .skip = noise(lanes, random)},
                  {noisy_layer(lanes, outputs, Activation::relu, random),
                   noisy_layer(outputs, 1, Activation::linear, random)}};
  for (float& weight : network.layers[0].weights) weight = std::abs(weight);
  std::vector<std::int16_t>& table = network.embedding.value().weights;
  table.resize(lanes);
  table.resize(std::size_t{2} * lanes, 32767);
  std::generate_n(std::back_inserter(table), 4 * lanes, [&] { return random.below(65535) - 32767; });

  CHECK_FALSE(IntegerLayer::make(network.embedding.value(), network.layers[0]));
  round_for_integers(network);
  REQUIRE(IntegerLayer::make(network.embedding.value(), network.layers[0]));

  Inputs inputs;
  inputs.reset(1);
  for (int row = 0; row < 6; ++row) inputs.add_sparse([&](Index* out) { return std::fill_n(out, 1, row); });
  const Inference inference(network);
  std::vector<float> values;
  inference(inputs, values);
  for (int row = 0; row < 6; ++row) {
    std::vector<double> active(lanes);
    double skipped = 0;
    for (int lane = 0; lane < lanes; ++lane) {
      const double sum = table[row * lanes + lane] / 16384.0;
      skipped += sum * network.embedding.value().skip[lane];
      active[lane] = std::max(sum, 0.0);
    }
    REQUIRE_THAT(values[row], WithinAbs(plain_forward(network.layers, active)[0] + skipped, 1e-4));
    REQUIRE(inference.activations(inputs, row).back()[0] == values[row]);
  }
}
