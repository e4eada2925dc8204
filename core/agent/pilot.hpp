// An agent's hands: turns chosen placements into key presses, at a limited pace and under the players' rules.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/game/duel.hpp"

namespace afterstate {

class Pilot {
 public:
  /// Taps a key every `key_interval_ms`; the rows of a soft drop come faster, as if the key were held.
  Pilot(int seat, int key_interval_ms) : seat_(seat), key_interval_ms_(key_interval_ms) {}

  /// Whether the piece now falling has yet to be given targets.
  [[nodiscard]] bool needs_targets(const Duel& duel) const;

  /// Gives the placements, best first, for the position after `pieces` locks. The pilot goes for the first
  /// one that it can still reach, and ignores an answer that comes after its piece has locked.
  void aim(std::int64_t pieces, std::vector<Placement> targets);

  /// Call before each millisecond. Returns the key that it tapped, if one was due.
  std::optional<Key> act(Duel& duel);

 private:
  Key choose(const Realtime& player);

  int seat_;
  int key_interval_ms_;
  std::int64_t aimed_at_ = -1;
  std::vector<Placement> targets_;
  std::int64_t next_tap_ms_ = 0;
};

}  // namespace afterstate
