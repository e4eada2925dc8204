// A real-time game as a small file: the seed and every timed key. The rules are integer code, so it plays
// back identically everywhere. docs/replays.md states the format.
#pragma once

#include <string>
#include <string_view>

#include "core/game/duel.hpp"

namespace afterstate {

inline constexpr std::size_t max_replay_bytes = std::size_t{16} << 20;

/// The text of a replay of the game so far.
std::string write_replay(const Duel& duel);

class Playback {
 public:
  /// Throws an `Error` that names what is wrong with the text.
  explicit Playback(std::string_view text);

  /// Plays on to this time, or to the end. To go back, keep a copy from before.
  void advance(std::int64_t time_ms);

  [[nodiscard]] const Duel& duel() const { return duel_; }
  [[nodiscard]] std::int64_t duration_ms() const { return duration_ms_; }

  /// Plays to the end, and throws an `Error` unless the keys lead to the results that the file claims.
  void verify();

 private:
  DuelRecord record_;
  Duel duel_;
  std::int64_t duration_ms_ = 0;
  /// Each player's results, as text.
  std::vector<std::string> claims_;
  std::size_t next_input_ = 0;
  std::size_t next_handling_ = 0;
};

}  // namespace afterstate
