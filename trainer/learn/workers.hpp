#pragma once

#include <cstddef>
#include <functional>
#include <utility>
#include <vector>

#include "core/agent/episode.hpp"
#include "core/for_each.hpp"

namespace afterstate {

/// Plays the game of this number. Its tally is all that it leaves behind, so it can be played anywhere.
using PlayGame = std::function<Tally(std::size_t number)>;

/// Where a learner's jobs run: on one thread, or on all that derive from this. What they come to never
/// depends on it.
class Workers {
 public:
  explicit Workers(ForEach for_each = in_order, std::size_t count = 1)
      : for_each_(std::move(for_each)), count_(count) {}
  virtual ~Workers() = default;

  /// For jobs that share memory, and so stay on this machine.
  void for_each(std::size_t count, const std::function<void(std::size_t)>& job) const {
    for_each_(count, job);
  }

  /// The tallies of games 0 to `count - 1`.
  [[nodiscard]] virtual std::vector<Tally> play(std::size_t count, const PlayGame& game) const {
    std::vector<Tally> tallies(count);
    for_each(count, [&](std::size_t number) { tallies[number] = game(number); });
    return tallies;
  }

  /// How many games can be played at once.
  [[nodiscard]] std::size_t count() const { return count_; }

 private:
  ForEach for_each_;
  std::size_t count_;
};

}  // namespace afterstate
