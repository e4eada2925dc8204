#include "core/game/board.hpp"

#include <vector>

#include "core/error.hpp"

namespace afterstate {

void Board::remove_rows(Column rows) {
  int top = height();
  // From the top down, so that the rows still to go keep their numbers.
  while (rows != 0) {
    const int y = afterstate::height(rows) - 1;
    const Column kept = below(y);
    const auto close_gap = [kept](Column& column) { column = (column & kept) | (column >> 1 & ~kept); };
    rows &= kept;
    close_gap(used_rows_);
    for (Column& column : columns_) close_gap(column);
    std::copy(rows_.begin() + y + 1, rows_.begin() + top, rows_.begin() + y);
    rows_[--top] = 0;
  }
}

bool Board::raise(int count, int hole) {
  const bool kept_all = height() + count <= board_height;
  const auto lifted = [count](Column column) { return static_cast<Column>(std::uint64_t{column} << count); };
  for (int x = 0; x < board_width; ++x) columns_[x] = lifted(columns_[x]) | (x == hole ? 0 : below(count));
  used_rows_ = lifted(used_rows_) | below(count);
  std::shift_right(rows_.begin(), rows_.end(), count);
  std::fill_n(rows_.begin(), count, static_cast<Row>(full_row & ~(1U << hole)));
  return kept_all;
}

std::uint64_t Board::hash() const {
  std::uint64_t hash = 0;
  for (int x = 0; x < board_width; x += 2) {
    hash = (hash ^ (std::uint64_t{columns_[x]} << 32 | columns_[x + 1])) * 0x9e3779b97f4a7c15;
    hash ^= hash >> 29;
  }
  return hash;
}

Board parse_board(std::string_view text) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());

  constexpr std::string_view space = " \t\r\n";
  std::vector<std::string_view> rows;
  for (std::size_t at = text.find_first_not_of(space); at != std::string_view::npos;
       at = text.find_first_not_of(space, at + board_width)) {
    const std::string_view row = text.substr(at, text.find_first_of(space, at) - at);
    if (row.size() != board_width || row.find_first_not_of(".#") != std::string::npos) {
      throw Error("row " + std::to_string(rows.size() + 1) +
                  " of the board is not ten characters, each . or #");
    }
    if (rows.size() == board_height) throw Error("the board has more than 32 rows");
    rows.push_back(row);
  }

  Board board;
  int y = static_cast<int>(rows.size());
  for (const std::string_view row : rows) {
    --y;
    for (int x = 0; x < board_width; ++x) {
      if (row[x] == '#') board.fill(x, y);
    }
  }
  return board;
}

std::string to_string(const Board& board) {
  std::string text;
  for (int y = board.height() - 1; y >= 0; --y) {
    for (int x = 0; x < board_width; ++x) text += board.filled(x, y) ? '#' : '.';
    text += '\n';
  }
  return text;
}

}  // namespace afterstate
