// Counts over a whole stack that several encoders share.
#pragma once

#include <bit>

#include "core/game/board.hpp"

namespace afterstate {

/// Filled cells with a hole anywhere below them: adding one carries through a column's solid base and clears
/// it.
inline int covering_cells(const Board& board) {
  int count = 0;
  for (const Column column : board.columns()) count += std::popcount(column & (column + 1));
  return count;
}

/// Changes between filled and empty along each of `rows` rows, with the walls filled.
inline int row_transitions(const Board& board, int rows) {
  Column left = below(rows);
  int count = 0;
  for (const Column column : board.columns()) {
    count += std::popcount(left ^ column);
    left = column;
  }
  return count + std::popcount(left ^ below(rows));
}

/// The same up each column, with the floor filled and the sky empty. The stack must not reach the 32nd row.
inline int column_transitions(const Board& board) {
  int count = 0;
  for (const Column column : board.columns()) count += std::popcount(column ^ (column << 1 | 1));
  return count;
}

}  // namespace afterstate
