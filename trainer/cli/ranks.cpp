#include "trainer/cli/ranks.hpp"

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <thread>
#include <utility>

#include <dlfcn.h>
#include <fmt/format.h>

#include "core/error.hpp"
#include "core/game/piece.hpp"

namespace afterstate {
namespace {

/// Owned, but destroyed only by `leave_ranks`: after a failure the others could be waited for in vain.
Messenger* joined = nullptr;

Messenger* join() {
  // MPICH's launcher and Slurm's PMI 2 set the first, Open MPI's the second, and PMIx the third.
  const char* count = std::getenv("PMI_SIZE");
  if (count == nullptr) count = std::getenv("OMPI_COMM_WORLD_SIZE");
  if (count != nullptr ? std::string_view(count) == "1" : std::getenv("PMIX_RANK") == nullptr) return nullptr;

  void* library = dlopen("libafterstate_mpi.so", RTLD_NOW | RTLD_GLOBAL);
  if (library == nullptr) throw Error(fmt::format("cannot load MPI: {}; see docs/clusters.md", dlerror()));
  Messenger* messenger =
      reinterpret_cast<decltype(&afterstate_open_messenger)>(dlsym(library, "afterstate_open_messenger"))();
  if (messenger == nullptr)
    throw Error("this MPI cannot be called from several threads; see docs/clusters.md");
  if (count != nullptr && messenger->ranks() == 1)
    throw Error("the launcher belongs to another MPI than the program; see docs/clusters.md");
  joined = messenger;
  return messenger->ranks() > 1 ? messenger : nullptr;
}

}  // namespace

Messenger* other_ranks() {
  static Messenger* const messenger = join();
  return messenger;
}

void leave_ranks() { delete std::exchange(joined, nullptr); }

void abort_ranks(int status) {
  if (joined != nullptr) joined->abort(status);
}

bool leads() { return joined == nullptr || joined->rank() == 0; }

Message receive(Messenger& messenger, int tag) {
  using std::chrono::microseconds;
  for (microseconds pause(5);; pause = std::min(pause + pause / 4, microseconds(500))) {
    if (std::optional<Message> message = messenger.poll(tag)) return *std::move(message);
    std::this_thread::sleep_for(pause);
  }
}

std::string announce(std::string bytes) {
  Messenger* messenger = other_ranks();
  if (messenger == nullptr) return bytes;
  if (!leads()) return receive(*messenger, ordinal(Tag::announcement)).bytes;
  for (int rank = 1; rank < messenger->ranks(); ++rank)
    messenger->send(rank, ordinal(Tag::announcement), bytes);
  return bytes;
}

double sum_over_ranks(double value) {
  Messenger* messenger = other_ranks();
  if (messenger == nullptr) return value;
  if (!leads()) messenger->send(0, ordinal(Tag::sum), fmt::to_string(value));
  for (int rank = 1; leads() && rank < messenger->ranks(); ++rank)
    value += std::stod(receive(*messenger, ordinal(Tag::sum)).bytes);
  return std::stod(announce(fmt::to_string(value)));
}

}  // namespace afterstate
