// The stack of locked cells, as bits.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

#include "core/game/piece.hpp"

namespace afterstate {

inline constexpr int board_width = 10;
/// Every game's board is the bottom part of this one.
inline constexpr int board_height = 32;

/// Bit y is the cell in row y. Also any set of rows.
using Column = std::uint32_t;
/// Bit x is the cell in column x.
using Row = std::uint16_t;

inline constexpr Row full_row = (1U << board_width) - 1;

/// The rows under row `y`, for y up to `board_height`.
constexpr Column below(int y) { return static_cast<Column>((std::uint64_t{1} << y) - 1); }

constexpr int height(Column column) { return static_cast<int>(std::bit_width(column)); }

/// The empty cells of a column that lie under its top cell.
constexpr Column holes(Column column) { return ~column & below(height(column)); }

/// Holds each cell twice: heights and holes are cheap by column, move generation and patterns by row.
class Board {
 public:
  [[nodiscard]] constexpr const std::array<Column, board_width>& columns() const { return columns_; }
  [[nodiscard]] constexpr const std::array<Row, board_height>& rows() const { return rows_; }

  /// Walls, floor and ceiling count as filled.
  [[nodiscard]] constexpr bool filled(int x, int y) const {
    return x < 0 || x >= board_width || y < 0 || y >= board_height || (rows_[y] >> x & 1) != 0;
  }

  [[nodiscard]] constexpr bool fits(Placement placement) const {
    return std::ranges::none_of(cells(placement), [&](Cell cell) { return filled(cell.x, cell.y); });
  }

  /// The height of the tallest column.
  [[nodiscard]] constexpr int height() const { return afterstate::height(used_rows_); }

  constexpr void fill(int x, int y) {
    columns_[x] |= Column{1} << y;
    rows_[y] |= static_cast<Row>(1U << x);
    used_rows_ |= Column{1} << y;
    full_rows_ |= static_cast<Column>(rows_[y] == full_row) << y;
  }

  /// Locks a piece that fits and clears every full row. Returns those rows, numbered as they were before.
  Column lock(Placement placement) {
    for (const Cell cell : shape(placement).cells) fill(placement.x + cell.x, placement.y + cell.y);
    const Column full = full_rows_;
    if (full != 0) remove_full_rows();
    return full;
  }

  /// Pushes the stack up by `count` rows that are full but for column `hole`. False if cells fell off the
  /// top.
  bool raise(int count, int hole);

  [[nodiscard]] std::uint64_t hash() const;

  constexpr bool operator==(const Board& other) const { return columns_ == other.columns_; }

 private:
  void remove_full_rows();

  std::array<Row, board_height> rows_{};
  std::array<Column, board_width> columns_{};
  /// The rows with any cell, and with all ten.
  Column used_rows_ = 0;
  Column full_rows_ = 0;
};

/// Reads rows of ten `.` or `#`, top row first. Blank lines and surrounding white space mean nothing.
Board parse_board(std::string_view text);

/// The stack as `parse_board` reads it.
std::string to_string(const Board& board);

}  // namespace afterstate
