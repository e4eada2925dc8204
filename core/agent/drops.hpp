#pragma once

#include <array>
#include <span>

#include "core/encode/afterstate.hpp"
#include "core/game/classic.hpp"

namespace afterstate {

/// The afterstates of one piece in the classic game.
class Drops {
 public:
  /// Replaces them with those of this piece's safe drops.
  void find(const Board& board, Piece piece, int rows) {
    count_ = 0;
    each_safe_drop(board, piece, rows, [&](Placement placement) {
      Afterstate& child = children_[count_++];
      child.board = board;
      child.placement = placement;
      child.clear.rows = child.board.lock(placement);
      child.clear.lines = static_cast<std::uint8_t>(std::popcount(child.clear.rows));
    });
  }

  [[nodiscard]] std::span<const Afterstate> children() const { return {children_.data(), count_}; }

 private:
  std::array<Afterstate, max_drops> children_;
  std::size_t count_ = 0;
};

}  // namespace afterstate
