#include "trainer/cli/cores.hpp"

#include <atomic>
#include <ctime>
#include <memory>

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

namespace afterstate {

int usable_cores() { return tbb::info::default_concurrency(); }

ForEach on_cores(int threads) {
  const int cores = usable_cores();
  const int workers = threads == 0 ? cores : std::min(threads, cores);
  if (workers == 1) return in_order;
  return [workers, arena = std::make_shared<tbb::task_arena>(workers)](
             std::size_t count, const std::function<void(std::size_t)>& job) {
    // Games differ in length a thousandfold, so jobs are taken one at a time, in order.
    std::atomic<std::size_t> next = 0;
    const auto work = [&](int /*worker*/) {
      for (std::size_t i = next++; i < count && !tbb::is_current_task_group_canceling(); i = next++) job(i);
    };
    arena->execute([&] { tbb::parallel_for(0, workers, work); });
  };
}

double cpu_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

}  // namespace afterstate
