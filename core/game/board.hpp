// The stack of locked cells, as bits.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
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

/// Two columns side by side in a word.
using ColumnPair = std::uint64_t;

inline ColumnPair pair_at(const Column* first) {
  ColumnPair pair = 0;
  std::memcpy(&pair, first, sizeof pair);
  return pair;
}

/// A piece's cells by row and by column, from the corner of its box, in the middle of enough zeros that a
/// window on them is a whole board. So locking takes a few wide instructions and no branch.
struct Stamp {
  std::array<Row, std::size_t{2} * board_height> rows{};
  std::array<Column, std::size_t{2} * board_width> columns{};
  Column used_rows = 0;
};

inline constexpr auto stamps = [] {
  std::array<std::array<Stamp, 4>, piece_count> table{};
  for (int piece = 0; piece < piece_count; ++piece) {
    for (int rotation = 0; rotation < 4; ++rotation) {
      const Shape& form = shapes[piece][rotation];
      Stamp& stamp = table[piece][rotation];
      for (const Cell cell : form.cells) {
        const int x = cell.x - form.left;
        const int y = cell.y - form.bottom;
        stamp.rows[board_height + y] |= 1U << x;
        stamp.columns[board_width + x] |= 1U << y;
        stamp.used_rows |= 1U << y;
      }
    }
  }
  return table;
}();

/// Holds each cell twice: heights and holes are cheap by column, move generation and patterns by row.
class alignas(32) Board {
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
  }

  /// Locks a piece that fits and clears every full row. Returns those rows, numbered as they were before.
  Column lock(Placement placement) { return lock_on(*this, placement); }

  /// The same on a copy of `before`, which this board becomes.
  Column lock_on(const Board& before, Placement placement) {
    const Stamp& stamp = stamps[ordinal(placement.piece)][ordinal(placement.rotation)];
    const int left = placement.x + shape(placement).left;
    const int bottom = placement.y + shape(placement).bottom;
    const Row* row = &stamp.rows[board_height - bottom];
    const Column* column = &stamp.columns[board_width - left];
    // A product keeps the rows in 16-bit lanes, where a shift would widen them.
    const auto moved_right = static_cast<Row>(1U << left);
    for (int y = 0; y < board_height; ++y)
      rows_[y] = before.rows_[y] | static_cast<Row>(row[y] * moved_right);
    ColumnPair in_all = ~ColumnPair{0};
    for (int x = 0; x < board_width; x += 2) {
      const ColumnPair pair = pair_at(&before.columns_[x]) | pair_at(&column[x]) << bottom;
      std::memcpy(&columns_[x], &pair, sizeof pair);
      in_all &= pair;
    }
    used_rows_ = before.used_rows_ | stamp.used_rows << bottom;
    const auto full = static_cast<Column>(in_all & in_all >> board_height);
    if (full != 0) remove_rows(full);
    return full;
  }

  /// Pushes the stack up by `count` rows that are full but for column `hole`. False if cells fell off the
  /// top.
  bool raise(int count, int hole);

  [[nodiscard]] std::uint64_t hash() const;

  constexpr bool operator==(const Board& other) const { return columns_ == other.columns_; }

 private:
  void remove_rows(Column rows);

  std::array<Row, board_height> rows_{};
  std::array<Column, board_width> columns_{};
  /// The rows with any cell.
  Column used_rows_ = 0;
};

/// Reads rows of ten `.` or `#`, top row first. Blank lines and surrounding white space mean nothing.
Board parse_board(std::string_view text);

/// The stack as `parse_board` reads it.
std::string to_string(const Board& board);

}  // namespace afterstate
