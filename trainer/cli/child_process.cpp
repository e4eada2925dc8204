#include "trainer/cli/child_process.hpp"

#include <array>
#include <cerrno>
#include <csignal>
#include <mutex>
#include <thread>
#include <utility>

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/error.hpp"

namespace afterstate {
namespace {

constexpr std::size_t max_line_bytes = 1 << 20;

struct Shell {
  pid_t pid;
  /// Our end of its standard input and output.
  int socket;
};

/// Runs a script in process group `group`, or in a new one of its own if that is 0.
Shell spawn_shell(std::string script, pid_t group) {
  // A child started by another thread must not inherit these sockets before they are marked.
  static std::mutex spawning;
  const std::scoped_lock lock(spawning);
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0) throw Error("could not be started");
  for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO})
    posix_spawn_file_actions_adddup2(&actions, ends[1], stream);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  posix_spawnattr_setpgroup(&attributes, group);

  std::string shell = "/bin/sh";
  std::string option = "-c";
  std::array<char*, 4> words{shell.data(), option.data(), script.data(), nullptr};
  pid_t pid = -1;
  const int failure = posix_spawn(&pid, shell.c_str(), &actions, &attributes, words.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  if (failure == 0) return {pid, ends[0]};
  close(ends[0]);
  throw Error("could not be started");
}

double seconds_in(timeval time) {
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
}

}  // namespace

ChildProcess::ChildProcess(const std::string& command) {
  const Shell guard = spawn_shell("read line; kill -s KILL 0", 0);
  guard_ = guard.pid;
  lifeline_ = guard.socket;
  try {
    const Shell shell = spawn_shell(command, guard_);
    command_ = shell.pid;
    socket_ = shell.socket;
  } catch (const Error&) {
    close(lifeline_);
    throw;
  }
}

ChildProcess::~ChildProcess() { stop({}); }

void ChildProcess::wait_for(short events, Deadline deadline) const {
  const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Deadline::clock::now()).count();
  pollfd waiting{socket_, events, 0};
  if (left <= 0 || poll(&waiting, 1, static_cast<int>(left)) == 0) throw Error("did not answer in time");
}

void ChildProcess::write_line(std::string line, Deadline deadline) const {
  line += '\n';
  for (std::string_view rest = line; !rest.empty();) {
    wait_for(POLLOUT, deadline);
    const ssize_t sent = send(socket_, rest.data(), rest.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
    if (sent < 0 && errno != EAGAIN && errno != EINTR) throw Error("exited");
    if (sent > 0) rest.remove_prefix(sent);
  }
}

std::string ChildProcess::read_line(Deadline deadline) {
  std::size_t end = unread_.find('\n');
  for (; end == std::string::npos; end = unread_.find('\n')) {
    if (unread_.size() > max_line_bytes) throw Error("wrote a line of over 1 MB");
    wait_for(POLLIN, deadline);
    std::array<char, 1 << 14> block;
    const ssize_t got = recv(socket_, block.data(), block.size(), MSG_DONTWAIT);
    if (got == 0 || (got < 0 && errno != EAGAIN && errno != EINTR)) throw Error("exited");
    if (got > 0) unread_.append(block.data(), got);
  }
  std::string line = unread_.substr(0, end);
  unread_.erase(0, end + 1);
  return line;
}

double ChildProcess::stop(Deadline deadline) {
  if (command_ < 0) return 0;
  shutdown(socket_, SHUT_WR);
  rusage usage{};
  bool exited = false;
  while (!exited && Deadline::clock::now() < deadline) {
    exited = wait4(command_, nullptr, WNOHANG, &usage) != 0;
    if (!exited) std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  kill(-guard_, SIGKILL);
  if (!exited) {
    kill(command_, SIGKILL);  // In case it has left the group.
    wait4(command_, nullptr, 0, &usage);
  }
  waitpid(guard_, nullptr, 0);
  close(socket_);
  close(lifeline_);
  command_ = -1;
  return seconds_in(usage.ru_utime) + seconds_in(usage.ru_stime);
}

}  // namespace afterstate
