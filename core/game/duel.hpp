// Real-time games on one clock: a player alone, or two who get the same pieces and trade garbage.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "core/game/realtime.hpp"

namespace afterstate {

/// A key going down or up, in milliseconds since the game began.
struct TimedInput {
  std::int64_t time_ms = 0;
  int seat = 0;
  Key key = Key::left;
  bool down = true;
};

struct HandlingChange {
  std::int64_t time_ms = 0;
  int seat = 0;
  Handling handling;
};

/// All that a game has been given, and so all that is needed to play it again.
struct DuelRecord {
  Seed seed = 0;
  Scoring scoring = Scoring::guideline;
  std::vector<Handling> handlings;
  std::vector<HandlingChange> handling_changes;
  std::vector<TimedInput> inputs;
};

class Duel {
 public:
  /// One player for each handling, so one or two. Gravity rises only for a player alone.
  Duel(Seed seed, const std::vector<Handling>& handlings, Scoring scoring = Scoring::guideline);

  /// Runs the clock up to `time_ms`, or to the end of the game. `each_tick` is called before every
  /// millisecond, and is where a `Pilot` presses its keys.
  void advance(std::int64_t time_ms, const std::function<void()>& each_tick = {});

  /// Advances to the input's time and applies it. One from the past takes effect now.
  void apply(const TimedInput& input);

  void set_handling(int seat, Handling handling);

  [[nodiscard]] const DuelRecord& record() const { return record_; }

  [[nodiscard]] const Realtime& player(int seat) const { return players_.at(seat); }
  [[nodiscard]] int seats() const { return static_cast<int>(players_.size()); }
  [[nodiscard]] std::int64_t time_ms() const { return time_ms_; }
  [[nodiscard]] bool over() const;
  /// The seat left standing when the other has lost.
  [[nodiscard]] std::optional<int> winner() const;

 private:
  void deliver_attacks();

  DuelRecord record_;
  std::vector<Realtime> players_;
  /// How many of each player's locks have had their attack delivered.
  std::array<std::size_t, 2> delivered_{};
  std::int64_t time_ms_ = 0;
};

}  // namespace afterstate
