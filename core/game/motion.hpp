// How one falling piece moves: spawning, shifts, turns with kicks, drops and T-spins.
#pragma once

#include <optional>

#include "core/game/board.hpp"

namespace afterstate {

inline constexpr int visible_height = 20;
inline constexpr int spawn_x = 4;
inline constexpr int spawn_y = 19;

/// Facing north at (4, 19), or one row up if that is blocked; nothing if both are. `lift` asks the same of
/// the board after that many rows have risen under it.
constexpr std::optional<Placement> spawn(const Board& board, Piece piece, int lift = 0) {
  for (const int y : {spawn_y, spawn_y + 1}) {
    const Placement placement = placed(piece, Rotation::north, spawn_x, y - lift);
    if (board.fits(placement)) return placement;
  }
  return std::nullopt;
}

/// Whether locking here loses the game, the piece being wholly above the visible rows.
constexpr bool locks_out(Placement placement, int lift = 0) {
  return placement.y + shape(placement).bottom + lift >= visible_height;
}

/// The piece moved by one cell, if it fits there.
constexpr std::optional<Placement> shifted(const Board& board, Placement from, int dx, int dy) {
  const Placement to = placed(from.piece, from.rotation, from.x + dx, from.y + dy);
  return board.fits(to) ? std::optional(to) : std::nullopt;
}

/// Where the piece comes to rest. One that is resting already keeps its spin.
constexpr Placement dropped(const Board& board, Placement placement) {
  while (const auto lower = shifted(board, placement, 0, -1)) placement = *lower;
  return placement;
}

/// The cells diagonal to a T's centre, clockwise: one facing rotation r points between corners r and r + 1.
inline constexpr std::array<Cell, 4> t_corners{{{-1, 1}, {1, 1}, {1, -1}, {-1, -1}}};

/// The piece after a quarter turn and the first kick that fits, with the spin that it earns there.
std::optional<Placement> rotated(const Board& board, Placement from, Turn turn);

}  // namespace afterstate
