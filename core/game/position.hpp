#pragma once

#include <optional>
#include <vector>

#include "core/game/bag.hpp"
#include "core/game/board.hpp"
#include "core/game/scoring.hpp"

namespace afterstate {

/// What a player of the modern game can know when a piece spawns: all that an agent is given.
struct Position {
  Board board;
  /// The piece to play, then the previews.
  std::vector<Piece> queue;
  std::optional<Piece> hold;
  /// The piece to play came by a hold, so it cannot be held.
  bool hold_used = false;
  /// What is left to draw after the queue.
  Bag bag = unknown_bag;
  Streak streak;
  /// Garbage rows that will rise after the next lock that clears nothing.
  int pending = 0;

  bool operator==(const Position&) const = default;
};

}  // namespace afterstate
