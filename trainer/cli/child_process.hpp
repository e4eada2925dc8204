#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include <sys/types.h>

namespace afterstate {

/// A shell command that is spoken to in lines. Neither it nor anything that it starts outlives this object,
/// or this program, however the program ends. Failures are `Error`s that say what the command did, such as
/// "exited".
class ChildProcess {
 public:
  using Deadline = std::chrono::steady_clock::time_point;

  explicit ChildProcess(const std::string& command);
  ~ChildProcess();
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;

  void write_line(std::string line, Deadline deadline) const;
  std::string read_line(Deadline deadline);

  /// Closes its input, waits until the deadline for it to exit, and kills what is left. Returns the CPU
  /// seconds that it used.
  double stop(Deadline deadline);

 private:
  void wait_for(short events, Deadline deadline) const;

  pid_t command_ = -1;
  /// Leads the command's process group, and kills it when `lifeline_` closes.
  pid_t guard_ = -1;
  int lifeline_ = -1;
  int socket_ = -1;
  std::string unread_;
};

}  // namespace afterstate
