// The research benchmark (Scherrer et al., JMLR 2015): 10 columns and 10 or 20 rows.
//
// Pieces are independent and uniform, with no preview or hold. An action is a rotation and a column, and the
// piece drops straight down from above. A placement that sticks out above the top row is fatal even if it
// would clear lines, so the game is lost when a piece has no other. The score is the number of lines.
#pragma once

#include "core/game/board.hpp"
#include "core/game/random.hpp"

namespace afterstate {

inline constexpr int usual_classic_height = 10;

/// Four rotations of a T, L or J have this many columns between them.
inline constexpr int max_drops = 34;

constexpr Piece draw_uniform(Random& random) { return static_cast<Piece>(random.below(piece_count)); }

/// Calls `visit(placement)` for each drop of the piece that is not fatal on a board of `rows` rows.
template <class Visit>
void each_safe_drop(const Board& board, Piece piece, int rows, Visit visit) {
  std::array<int, board_width> heights{};
  std::ranges::transform(board.columns(), heights.begin(), height);
  for (int turns = 0; turns < distinct_rotations(piece); ++turns) {
    const auto rotation = static_cast<Rotation>(turns);
    const Shape& form = shape(piece, rotation);
    for (int x = -form.left; x + form.right < board_width; ++x) {
      int y = 0;
      for (const Cell cell : form.cells) y = std::max(y, heights[x + cell.x] - cell.y);
      if (y + form.top < rows) visit(placed(piece, rotation, x, y));
    }
  }
}

}  // namespace afterstate
