#include "core/agent/drops.hpp"

namespace afterstate {

void Drops::find(const Board& board, Piece piece, int rows) {
  // A copy, which the compiler knows that no child overlaps.
  const Board before = board;
  Afterstate* child = children_.data();
  each_safe_drop(before, piece, rows, [&](Placement placement) {
    child->placement = placement;
    child->clear.rows = child->board.lock_on(before, placement);
    child->clear.lines = static_cast<std::uint8_t>(std::popcount(child->clear.rows));
    ++child;
  });
  count_ = child - children_.data();
}

}  // namespace afterstate
