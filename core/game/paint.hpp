// Which piece each locked cell came from. The rules never ask; people like to see it.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "core/game/board.hpp"

namespace afterstate {

/// Follows a `Board` through the same locks and rises.
class Paint {
 public:
  /// Cells that are already there are painted as garbage.
  explicit Paint(const Board& board = {});

  /// `cleared` is what `Board::lock` returned.
  void lock(Placement placement, Column cleared);
  void raise(int count, int hole);

  /// The bottom `count` rows, lowest first: a piece's letter, `G` for garbage or `.` for each cell.
  [[nodiscard]] std::vector<std::string> rows(int count) const;

  bool operator==(const Paint&) const = default;

 private:
  std::array<std::array<char, board_width>, board_height> rows_{};
};

}  // namespace afterstate
