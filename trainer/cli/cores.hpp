// The machine's cores and clocks.
#pragma once

#include <chrono>

#include "core/for_each.hpp"

namespace afterstate {

/// The cores that this process may run on.
int usable_cores();

/// Hands each job to the next free thread. 0 threads means one for each core.
ForEach on_cores(int threads);

/// The processor time that all of this program's threads have used.
double cpu_seconds();

class Stopwatch {
 public:
  [[nodiscard]] double seconds() const {
    return std::chrono::duration<double>(Clock::now() - start_).count();
  }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start_ = Clock::now();
};

}  // namespace afterstate
