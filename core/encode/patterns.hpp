// The local patterns of a stack that sparse encoders name. Each `write_` function writes indices into the
// table that starts at `first`, and returns the end of what it wrote.
#pragma once

#include <algorithm>
#include <array>
#include <bit>

#include "core/encode/encoder.hpp"
#include "core/encode/stack_measures.hpp"

namespace afterstate {

/// What the patterns are read from.
struct Outline {
  /// Column x is at x + 1, between two walls as high as any stack. The rest is there for vectors to overrun.
  std::array<std::int16_t, 20> heights{2 * board_height, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2 * board_height};
  /// One more than the row of each column's top hole, or 0 if it has none.
  std::array<std::int16_t, 16> hole_heights{};
  Column holed_rows = 0;
  int hole_count = 0;
  int top = 0;
};

inline void trace(const Board& board, Outline& outline) {
  std::array<Column, board_width> gaps;
  each_column_vector(board, [&](int x, Columns columns) {
    const Columns found = holes(columns);
    found.store_unaligned(&gaps[x]);
    store_narrowed(heights(columns), &outline.heights[x + 1]);
    store_narrowed(heights(found), &outline.hole_heights[x]);
  });
  ColumnPair holed_rows = 0;
  outline.hole_count = 0;
  for (int x = 0; x < board_width; x += 2) {
    holed_rows |= pair_at(&gaps[x]);
    outline.hole_count += std::popcount(pair_at(&gaps[x]));
  }
  outline.holed_rows = static_cast<Column>(holed_rows | holed_rows >> board_height);
  outline.top = board.height();
}

/// Adds a row for each afterstate with `write(afterstate, outline, out)`. Several are traced before any is
/// written, since a vector that is loaded across fresh stores has to wait for them.
template <class Write>
void add_patterns(std::span<const Afterstate> children, Inputs& inputs, Write write) {
  std::array<Outline, 8> outlines;
  for (std::size_t first = 0; first < children.size(); first += outlines.size()) {
    const std::size_t count = std::min(outlines.size(), children.size() - first);
    for (std::size_t i = 0; i < count; ++i) trace(children[first + i].board, outlines[i]);
    for (std::size_t i = 0; i < count; ++i)
      inputs.add_sparse([&](Index* out) { return write(children[first + i], outlines[i], out); });
  }
}

using Indices = Vector<std::int16_t>;

/// Writes up to `Most` indices a vector at a time: `index(first_lane, lane_numbers)` gives each vector.
template <int Most, class Make>
void write_vectors(Index* out, Make index) {
  static constexpr std::array<std::int16_t, 16> numbers{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  for (int lane = 0; lane < Most; lane += Indices::size) {
    xsimd::bitwise_cast<Index>(index(lane, Indices::load_unaligned(&numbers[lane])))
        .store_unaligned(out + lane);
  }
}

inline Indices all(int value) { return {static_cast<std::int16_t>(value)}; }

/// The heights of the columns from `x` on.
inline Indices heights_from(const Outline& outline, int x) {
  return Indices::load_unaligned(&outline.heights[x + 1]);
}

/// The index for a count, in a table whose last entry stands for all larger ones.
constexpr Index counted(int first, Table table, int count) {
  return static_cast<Index>(first + std::min(count, table.size - 1));
}

inline constexpr int height_levels = 24;
inline constexpr Table height_table{board_width * height_levels, board_width};

/// Each column's height.
inline Index* write_heights(const Outline& outline, int first, Index* out) {
  write_vectors<board_width>(out, [&](int x, Indices columns) {
    return all(first) + columns * all(height_levels) +
           xsimd::min(heights_from(outline, x), all(height_levels - 1));
  });
  return out + board_width;
}

inline constexpr int step_levels = 7;
inline constexpr int surface_patterns = step_levels * step_levels * step_levels;
inline constexpr Table surface_table{(board_width - 3) * surface_patterns, board_width - 3};

/// The three steps in height, each within -3 to 3, across every four neighbouring columns.
inline Index* write_surface(const Outline& outline, int first, Index* out) {
  const auto step = [&](int x) {
    return xsimd::clip(heights_from(outline, x + 1) - heights_from(outline, x), all(-3), all(3));
  };
  write_vectors<surface_table.picks>(out, [&](int x, Indices columns) {
    // Steps count from the level pattern, which is in the middle of its position's run.
    return all(first + surface_patterns / 2) + columns * all(surface_patterns) +
           (step(x) * all(step_levels) + step(x + 1)) * all(step_levels) + step(x + 2);
  });
  return out + surface_table.picks;
}

inline constexpr int row_patterns = 1 << board_width;
inline constexpr Table row_table{2 * row_patterns, 12};

/// The cells of each row and whether it has a hole, from the top down to the third row that has.
inline Index* write_rows(const Board& board, const Outline& outline, int first, Index* out) {
  const auto without_top = [](Column rows) { return rows & below(height(rows)) >> 1; };
  const int third = height(without_top(without_top(outline.holed_rows))) - 1;
  // Rows above 28 are left out, so that a vector can always be loaded from the bottom one.
  const int bottom = std::clamp(std::max(third, outline.top - row_table.picks), 0, board_height - 16);
  const Indices holed = all(static_cast<int>(outline.holed_rows >> bottom));
  static constexpr std::array<Row, 16> bits{1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048};
  const auto load = [](const Row* rows) {
    return xsimd::bitwise_cast<std::int16_t>(Vector<Row>::load_unaligned(rows));
  };
  write_vectors<row_table.picks>(out, [&](int row, Indices /*numbers*/) {
    const auto whole = (holed & load(&bits[row])) == all(0);
    return xsimd::select(whole, all(first), all(first + row_patterns)) + load(&board.rows()[bottom + row]);
  });
  return out + std::min(outline.top - bottom, row_table.picks);
}

inline constexpr int cover_levels = 4;
inline constexpr int side_levels = 6;
inline constexpr int hole_patterns = cover_levels * side_levels * side_levels;
inline constexpr Table top_hole_table{board_width * hole_patterns, board_width};

/// For each column's top hole, how deeply it is covered and how high each neighbour stands beside it; 0 for a
/// column with no hole. This tells a buried hole from an overhang that a piece can slide or spin under.
inline std::array<Index, 16> top_hole_indices(const Outline& outline, int first) {
  std::array<Index, 16> indices;
  write_vectors<board_width>(indices.data(), [&](int x, Indices columns) {
    const Indices above = Indices::load_unaligned(&outline.hole_heights[x]);
    const auto side = [&](int neighbour) {
      return xsimd::clip(heights_from(outline, neighbour) - above + all(3), all(0), all(side_levels - 1));
    };
    const Indices cover = xsimd::min(heights_from(outline, x) - above - all(1), all(cover_levels - 1));
    const Indices pattern = (cover * all(side_levels) + side(x - 1)) * all(side_levels) + side(x + 1);
    return xsimd::select(above == all(0), all(0), all(first) + columns * all(hole_patterns) + pattern);
  });
  return indices;
}

}  // namespace afterstate
