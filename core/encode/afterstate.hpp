#pragma once

#include <optional>

#include "core/game/bag.hpp"
#include "core/game/scoring.hpp"

namespace afterstate {

/// The game just after a placement has locked and lines have cleared, before garbage rises or a piece spawns.
struct Afterstate {
  Board board;
  Placement placement{};
  Clear clear;
  Streak streak;
  /// The two pieces that the next move chooses between, where they are known: the one in the hold (or the one
  /// that would go there) and the next in the queue.
  std::optional<Piece> spare;
  std::optional<Piece> next;
  /// What is left in the bag after the last of those.
  Bag bag = unknown_bag;
  /// Garbage rows that are on their way under this board.
  int pending = 0;
};

/// The board from which a family of afterstates came.
struct Parent {
  const Board& board;
  /// The rows that the game is played in.
  int height;
};

}  // namespace afterstate
