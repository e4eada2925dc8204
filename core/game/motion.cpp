#include "core/game/motion.hpp"

namespace afterstate {
namespace {

/// A T that has turned in among three filled corners has spun: fully if it points between two of them or came
/// by the last kick.
Spin spin_of(const Board& board, Placement placement, int kick_test) {
  if (placement.piece != Piece::t) return Spin::none;
  const auto filled = [&](Cell corner) {
    return board.filled(placement.x + corner.x, placement.y + corner.y);
  };
  if (std::ranges::count_if(t_corners, filled) < 3) return Spin::none;
  const int facing = ordinal(placement.rotation);
  const bool front_filled = filled(t_corners[facing]) && filled(t_corners[(facing + 1) % 4]);
  return front_filled || kick_test == kick_count - 1 ? Spin::full : Spin::mini;
}

}  // namespace

std::optional<Placement> rotated(const Board& board, Placement from, Turn turn) {
  for (int test = 0; test < kick_count; ++test) {
    const Cell by = kick(from.piece, from.rotation, turn, test);
    Placement to = placed(from.piece, turned(from.rotation, turn), from.x + by.x, from.y + by.y);
    if (!board.fits(to)) continue;
    to.spin = spin_of(board, to, test);
    return to;
  }
  return std::nullopt;
}

}  // namespace afterstate
