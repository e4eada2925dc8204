#include "core/agent/pilot.hpp"

#include <utility>

#include "core/agent/key_path.hpp"

namespace afterstate {

bool Pilot::needs_targets(const Duel& duel) const {
  return !duel.over() && aimed_at_ != duel.player(seat_).game().totals().pieces;
}

void Pilot::aim(std::int64_t pieces, std::vector<Placement> targets) {
  aimed_at_ = pieces;
  targets_ = std::move(targets);
}

/// Plans afresh for every key, since gravity moves the piece between them.
Key Pilot::choose(const Realtime& player) {
  const Game& game = player.game();
  const std::optional<Placement> falling = player.falling();
  for (; falling && !targets_.empty(); targets_.erase(targets_.begin())) {
    const Placement target = targets_.front();
    if (target.piece != game.current()) {
      if (game.allows(target)) return Key::hold;
    } else if (const auto keys = key_path(game.board(), *falling, target)) {
      return keys->front();
    }
  }
  return Key::hard_drop;
}

std::optional<Key> Pilot::act(Duel& duel) {
  const std::int64_t now = duel.time_ms();
  if (now < next_tap_ms_ || duel.over() || needs_targets(duel)) return std::nullopt;
  const Key key = choose(duel.player(seat_));
  duel.apply({now, seat_, key, true});
  duel.apply({now, seat_, key, false});
  next_tap_ms_ =
      now + (key == Key::soft_drop ? std::min(key_interval_ms_ / 4, Handling{}.soft_drop_interval_ms)
                                   : key_interval_ms_);
  return key;
}

}  // namespace afterstate
