#include "core/game/paint.hpp"

namespace afterstate {

Paint::Paint(const Board& board) {
  for (int y = 0; y < board_height; ++y) {
    for (int x = 0; x < board_width; ++x) rows_[y][x] = board.filled(x, y) ? 'G' : '.';
  }
}

void Paint::lock(Placement placement, Column cleared) {
  for (const Cell cell : cells(placement)) rows_[cell.y][cell.x] = letter(placement.piece);
  for (int y = height(cleared) - 1; y >= 0; --y) {
    if ((cleared >> y & 1) == 0) continue;
    std::shift_left(rows_.begin() + y, rows_.end(), 1);
    rows_.back().fill('.');
  }
}

void Paint::raise(int count, int hole) {
  std::shift_right(rows_.begin(), rows_.end(), count);
  for (int y = 0; y < count; ++y) {
    rows_[y].fill('G');
    rows_[y][hole] = '.';
  }
}

std::vector<std::string> Paint::rows(int count) const {
  std::vector<std::string> result;
  result.reserve(count);
  for (int y = 0; y < count; ++y) result.emplace_back(rows_[y].begin(), rows_[y].end());
  return result;
}

}  // namespace afterstate
