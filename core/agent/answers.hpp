#pragma once

#include <cmath>
#include <span>
#include <string>

#include "core/error.hpp"

namespace afterstate {

/// Networks come from anywhere, so what they return is checked before anything is ranked by it.
inline void check_answers(std::span<const float> values, std::size_t expected) {
  if (values.size() != expected) {
    throw Error("the network returned " + std::to_string(values.size()) + " values where " +
                std::to_string(expected) + " were needed");
  }
  // Sums of values this large could overflow. NaN fails the comparison too.
  int bad = 0;
  for (const float value : values) bad += std::abs(value) < 1e30F ? 0 : 1;
  if (bad != 0) throw Error("the network returned a value that is not a finite number");
}

/// Refuses a rank beyond the `count` actions that have been ranked.
inline void check_rank(std::size_t rank, std::size_t count) {
  if (rank >= count) throw Error("there is no action of rank " + std::to_string(rank) + " to take");
}

}  // namespace afterstate
