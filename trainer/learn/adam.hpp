// The Adam optimiser (Kingma and Ba, 2015): each parameter steps along the running mean of its gradient,
// divided by the root of the running mean of its square.
#pragma once

#include <cstdint>

#include <Eigen/Core>

#include "core/model/fields.hpp"

namespace afterstate {

class Adam {
 public:
  /// Gradients much smaller than `epsilon` take proportionally small steps, as in plain gradient descent.
  explicit Adam(Eigen::Index size, float epsilon = 1e-8F);

  void step(Eigen::VectorXf& parameters, const Eigen::VectorXf& gradients, float learning_rate);

  [[nodiscard]] Json save() const;
  void restore(Fields state);

 private:
  float epsilon_;
  Eigen::ArrayXf mean_;
  Eigen::ArrayXf mean_square_;
  std::int64_t steps_ = 0;
};

}  // namespace afterstate
