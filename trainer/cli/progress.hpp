// Progress, for standard error: a bar with the rate and the time left on a terminal, plain lines anywhere
// else.
#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>

#include "trainer/cli/cores.hpp"

namespace indicators {
class ProgressBar;
}

namespace afterstate {

/// Any thread may call it.
class Progress {
 public:
  /// `unit` is what is counted, in the plural. `done` was finished before this program started.
  Progress(std::int64_t total, std::string_view unit, std::int64_t done = 0);
  ~Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  void add(std::int64_t count);

  /// Prints a line that stays, above the bar.
  void note(std::string_view line);

 private:
  void show();

  std::mutex mutex_;
  std::int64_t total_;
  std::string unit_;
  std::int64_t first_;
  std::int64_t done_;
  Stopwatch since_start_;
  Stopwatch since_shown_;
  /// Null unless standard error is a terminal.
  std::unique_ptr<indicators::ProgressBar> bar_;
};

}  // namespace afterstate
