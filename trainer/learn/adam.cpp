#include "trainer/learn/adam.hpp"

#include <algorithm>
#include <cmath>

#include <nlohmann/json.hpp>

#include "core/model/play_options.hpp"
#include "trainer/learn/packing.hpp"

namespace afterstate {
namespace {

constexpr float mean_decay = 0.9F;
constexpr float square_decay = 0.999F;
/// Stops the means of an unused parameter from decaying into subnormal numbers, which are very slow.
constexpr float least_mean = 1e-30F;
/// The three passes go over this many parameters at a time, while they are in the nearest cache.
constexpr Eigen::Index block = 1024;

}  // namespace

Adam::Adam(Eigen::Index size, float epsilon)
    : epsilon_(epsilon), mean_(Eigen::ArrayXf::Zero(size)), mean_square_(Eigen::ArrayXf::Zero(size)) {}

void Adam::step(Eigen::VectorXf& parameters, const Eigen::VectorXf& gradients, float learning_rate) {
  // Both means start at zero, so early on they are too small by these factors.
  const auto steps = static_cast<double>(++steps_);
  const auto mean_bias = static_cast<float>(1 - std::pow(mean_decay, steps));
  const auto root_bias = static_cast<float>(std::sqrt(1 - std::pow(square_decay, steps)));
  const float rate = learning_rate * root_bias / mean_bias;

  for (Eigen::Index first = 0; first < parameters.size(); first += block) {
    const Eigen::Index size = std::min(block, parameters.size() - first);
    const auto gradient = gradients.array().segment(first, size);
    auto mean = mean_.segment(first, size);
    auto mean_square = mean_square_.segment(first, size);
    mean = mean_decay * mean + (1 - mean_decay) * gradient + least_mean;
    mean_square = square_decay * mean_square + (1 - square_decay) * gradient.square() + least_mean;
    parameters.array().segment(first, size) -= rate * mean / (mean_square.sqrt() + epsilon_ * root_bias);
  }
}

Json Adam::save() const {
  return {{"steps", steps_}, {"mean", pack(mean_)}, {"mean_square", pack(mean_square_)}};
}

void Adam::restore(Fields state) {
  steps_ = state.integer("steps", {0, max_count});
  unpack(state, "mean", mean_);
  unpack(state, "mean_square", mean_square_);
}

}  // namespace afterstate
