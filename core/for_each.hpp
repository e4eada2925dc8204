#pragma once

#include <cstddef>
#include <functional>

namespace afterstate {

/// Runs `job(0)` to `job(count - 1)`, in any order and on any threads. Portable code states its parallelism
/// through this, and gives each job its own output, so that results never depend on the number of cores.
using ForEach = std::function<void(std::size_t count, const std::function<void(std::size_t)>& job)>;

/// The `ForEach` of a single thread.
inline void in_order(std::size_t count, const std::function<void(std::size_t)>& job) {
  for (std::size_t i = 0; i < count; ++i) job(i);
}

}  // namespace afterstate
