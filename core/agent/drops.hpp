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
  void find(const Board& board, Piece piece, int rows);

  [[nodiscard]] std::span<const Afterstate> children() const { return {children_.data(), count_}; }

 private:
  std::array<Afterstate, max_drops> children_;
  std::size_t count_ = 0;
};

}  // namespace afterstate
