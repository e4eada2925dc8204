// All that the program asks of MPI. It is a library of its own, loaded only under a launcher: MPI's libraries
// are slow to load and hook signals and memory, and a cluster can build this one file against its own.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace afterstate {

struct Message {
  int from = 0;
  std::string bytes;
};

/// Any thread may call it. Messages from one rank under one tag arrive in order. Destroying it waits for
/// every rank to do the same.
class Messenger {
 public:
  virtual ~Messenger() = default;

  [[nodiscard]] virtual int rank() const = 0;
  [[nodiscard]] virtual int ranks() const = 0;
  /// The ranks on this machine.
  [[nodiscard]] virtual int neighbours() const = 0;

  virtual void send(int to, int tag, std::string_view bytes) = 0;
  /// Does not wait, since MPI would keep a core busy with that.
  virtual std::optional<Message> poll(int tag) = 0;

  /// Ends every rank at once.
  virtual void abort(int status) = 0;
};

/// What the library exports. Null if this MPI cannot be called from several threads.
extern "C" Messenger* afterstate_open_messenger();

}  // namespace afterstate
