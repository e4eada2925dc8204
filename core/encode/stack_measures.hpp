// Measures of a whole stack that several encoders share. They take a vector of columns at a time, or two side
// by side in a word.
#pragma once

#include <bit>

#include "core/game/board.hpp"
#include "core/simd.hpp"

namespace afterstate {

using Columns = Vector<Column>;

/// Calls `visit(x, columns from x on)` until all ten are covered. The last vector overlaps the one before it.
template <class Visit>
[[gnu::always_inline]] inline void each_column_vector(const Board& board, Visit visit) {
  constexpr int last = board_width - Columns::size;
  for (int x = 0; x < last; x += Columns::size) visit(x, Columns::load_unaligned(&board.columns()[x]));
  visit(last, Columns::load_unaligned(&board.columns()[last]));
}

inline Columns holes(Columns columns) {
  Columns under = columns;
  for (const int rows : {1, 2, 4, 8, 16}) under |= under >> rows;
  return under ^ columns;
}

/// A column's height is the exponent of the column as a float. Clearing the cell under the top one stops it
/// from being rounded up, and the top row, which is taken for a sign, makes it too large.
inline Vector<std::int32_t> heights(Columns columns) {
  using Ints = Vector<std::int32_t>;
  const auto number = xsimd::to_float(xsimd::bitwise_cast<std::int32_t>(columns & ~(columns >> 1)));
  const Ints exponent = xsimd::bitwise_cast<std::int32_t>(xsimd::bitwise_cast<Column>(number) >> 23);
  return xsimd::clip(exponent - Ints(126), Ints(0), Ints(board_height));
}

/// The bottom cell of both columns.
inline constexpr ColumnPair pair_floor = 0x0000'0001'0000'0001;

/// Filled cells with a hole anywhere below them. Adding one carries through a column's solid base and clears
/// it; the top cells are added apart, so that no carry crosses into the next column.
inline int covering_cells(const Board& board) {
  constexpr ColumnPair tops = pair_floor << (board_height - 1);
  int count = 0;
  for (int x = 0; x < board_width; x += 2) {
    const ColumnPair pair = pair_at(&board.columns()[x]);
    count += std::popcount(pair & (((pair & ~tops) + pair_floor) ^ (pair & tops)));
  }
  return count;
}

/// Changes between filled and empty along each of `rows` rows, with the walls filled.
inline int row_transitions(const Board& board, int rows) {
  const auto& columns = board.columns();
  int count = std::popcount(columns[0] ^ below(rows)) + std::popcount(columns[8] ^ columns[9]) +
              std::popcount(columns[9] ^ below(rows));
  for (int x = 0; x < 8; x += 2)
    count += std::popcount(pair_at(&board.columns()[x]) ^ pair_at(&board.columns()[x + 1]));
  return count;
}

/// The same up each column, with the floor filled and the sky empty. The stack must not reach the 32nd row.
inline int column_transitions(const Board& board) {
  int count = 0;
  for (int x = 0; x < board_width; x += 2)
    count += std::popcount(pair_at(&board.columns()[x]) ^ (pair_at(&board.columns()[x]) << 1 | pair_floor));
  return count;
}

}  // namespace afterstate
