// The local patterns of a stack that sparse encoders name. Each function writes indices into the table that
// starts at `first`, and returns the end of what it wrote.
#pragma once

#include <algorithm>
#include <array>
#include <bit>

#include "core/encode/encoder.hpp"

namespace afterstate {

/// What the patterns are read from.
struct Outline {
  /// Column x is at x + 1, between two walls as high as any stack.
  std::array<int, board_width + 2> heights;
  std::array<Column, board_width> holes;
  /// Bit x is set if column x has a hole.
  unsigned holed_columns = 0;
  Column holed_rows = 0;
  int hole_count = 0;
  int top = 0;
};

inline Outline outline_of(const Board& board) {
  Outline outline;
  outline.heights.front() = outline.heights.back() = 2 * board_height;
  for (int x = 0; x < board_width; ++x) {
    const Column gaps = holes(board.columns()[x]);
    outline.heights[x + 1] = height(board.columns()[x]);
    outline.holes[x] = gaps;
    outline.holed_columns |= (gaps != 0 ? 1U : 0U) << x;
    outline.holed_rows |= gaps;
    outline.hole_count += std::popcount(gaps);
    outline.top = std::max(outline.top, outline.heights[x + 1]);
  }
  return outline;
}

/// The index for a count, in a table whose last entry stands for all larger ones.
constexpr Index counted(int first, Table table, int count) {
  return static_cast<Index>(first + std::min(count, table.size - 1));
}

inline constexpr int height_levels = 24;
inline constexpr Table height_table{board_width * height_levels, board_width};

/// Each column's height.
inline Index* write_heights(const Outline& outline, int first, Index* out) {
  for (int x = 0; x < board_width; ++x) {
    *out++ =
        static_cast<Index>(first + x * height_levels + std::min(outline.heights[x + 1], height_levels - 1));
  }
  return out;
}

inline constexpr int step_levels = 7;
inline constexpr int surface_patterns = step_levels * step_levels * step_levels;
inline constexpr Table surface_table{(board_width - 3) * surface_patterns, board_width - 3};

/// The three steps in height, each within -3 to 3, across every four neighbouring columns.
inline Index* write_surface(const Outline& outline, int first, Index* out) {
  std::array<int, board_width - 1> steps;
  for (int x = 0; x < board_width - 1; ++x) {
    steps[x] = std::min(std::max(outline.heights[x + 2] - outline.heights[x + 1], -3), 3) + 3;
  }
  for (int x = 0; x < surface_table.picks; ++x) {
    const int pattern = (steps[x] * step_levels + steps[x + 1]) * step_levels + steps[x + 2];
    *out++ = static_cast<Index>(first + x * surface_patterns + pattern);
  }
  return out;
}

inline constexpr int row_patterns = 1 << board_width;
inline constexpr Table row_table{2 * row_patterns, 12};

/// The cells of each row and whether it has a hole, from the top down to the third row that has.
inline Index* write_rows(const Board& board, const Outline& outline, int first, Index* out) {
  Column deeper = outline.holed_rows;
  deeper ^= std::bit_floor(deeper);
  deeper ^= std::bit_floor(deeper);
  const int bottom = std::max({height(deeper) - 1, outline.top - row_table.picks, 0});
  for (int y = bottom; y < outline.top; ++y) {
    *out++ = static_cast<Index>(first + (outline.holed_rows >> y & 1) * row_patterns + board.rows()[y]);
  }
  return out;
}

inline constexpr int cover_levels = 4;
inline constexpr int side_levels = 6;
inline constexpr int hole_patterns = cover_levels * side_levels * side_levels;
inline constexpr Table top_hole_table{board_width * hole_patterns, board_width};

/// For each column's top hole, how deeply it is covered and how high each neighbour stands beside it. This
/// tells a buried hole from an overhang that a piece can slide or spin under.
inline Index* write_top_holes(const Outline& outline, int first, Index* out) {
  for (unsigned columns = outline.holed_columns; columns != 0; columns &= columns - 1) {
    const int x = std::countr_zero(columns);
    const int y = height(outline.holes[x]) - 1;
    const auto side = [&](int neighbour) {
      return std::min(std::max(outline.heights[neighbour + 1] - y, -2), 3) + 2;
    };
    const int cover = std::min(outline.heights[x + 1] - y - 2, cover_levels - 1);
    const int pattern = (cover * side_levels + side(x - 1)) * side_levels + side(x + 1);
    *out++ = static_cast<Index>(first + x * hole_patterns + pattern);
  }
  return out;
}

}  // namespace afterstate
