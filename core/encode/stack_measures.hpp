// Counts over a whole stack that several encoders share. They take two columns at a time, side by side in a
// word.
#pragma once

#include <bit>
#include <cstring>

#include "core/game/board.hpp"

namespace afterstate {

using ColumnPair = std::uint64_t;

/// The bottom cell of both columns.
inline constexpr ColumnPair pair_floor = 0x0000'0001'0000'0001;

/// Columns x and x + 1.
inline ColumnPair pair_at(const Board& board, int x) {
  ColumnPair pair = 0;
  std::memcpy(&pair, &board.columns()[x], sizeof pair);
  return pair;
}

/// Filled cells with a hole anywhere below them. Adding one carries through a column's solid base and clears
/// it; the top cells are added apart, so that no carry crosses into the next column.
inline int covering_cells(const Board& board) {
  constexpr ColumnPair tops = pair_floor << (board_height - 1);
  int count = 0;
  for (int x = 0; x < board_width; x += 2) {
    const ColumnPair pair = pair_at(board, x);
    count += std::popcount(pair & (((pair & ~tops) + pair_floor) ^ (pair & tops)));
  }
  return count;
}

/// Changes between filled and empty along each of `rows` rows, with the walls filled.
inline int row_transitions(const Board& board, int rows) {
  const auto& columns = board.columns();
  int count = std::popcount(columns[0] ^ below(rows)) + std::popcount(columns[8] ^ columns[9]) +
              std::popcount(columns[9] ^ below(rows));
  for (int x = 0; x < 8; x += 2) count += std::popcount(pair_at(board, x) ^ pair_at(board, x + 1));
  return count;
}

/// The same up each column, with the floor filled and the sky empty. The stack must not reach the 32nd row.
inline int column_transitions(const Board& board) {
  int count = 0;
  for (int x = 0; x < board_width; x += 2)
    count += std::popcount(pair_at(board, x) ^ (pair_at(board, x) << 1 | pair_floor));
  return count;
}

}  // namespace afterstate
