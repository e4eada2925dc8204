// The mini game. The board has four columns of four cells. A move drops one cell into a column, and nothing
// ever clears. Filling the board wins; dropping into a full column is illegal, and loses.
#pragma once

#include <array>

#include "core/game/random.hpp"
#include "core/game/snapshot.hpp"

namespace afterstate {

/// What one move did. An illegal one changes nothing.
struct MiniMove {
  bool legal = false;
  /// The change in the standard deviation of the columns' heights.
  float unevenness = 0;
};

class MiniGame {
 public:
  static constexpr int size = 4;
  static constexpr int actions = size;
  /// Each column has one of five heights. Position 0 is the empty board, and this one is the full board.
  static constexpr int full_position = 5 * 5 * 5 * 5 - 1;

  /// `position` has the heights as its digits in base 5, the leftmost column's last.
  explicit MiniGame(int position = 0);

  /// Seed 1 gives the empty board, and any 624 seeds in a row give every unfinished position once.
  static MiniGame from_seed(Seed seed);

  /// Throws an `Error` for numbers that `snapshot` cannot have made.
  static MiniGame from_snapshot(const Snapshot& snapshot);
  [[nodiscard]] Snapshot snapshot() const;

  MiniMove play(int column);

  [[nodiscard]] const std::array<int, size>& heights() const { return heights_; }
  [[nodiscard]] int position() const;
  /// The filled cells.
  [[nodiscard]] int score() const;

  [[nodiscard]] bool won() const { return score() == size * size; }
  [[nodiscard]] bool lost() const { return lost_; }
  [[nodiscard]] bool over() const { return won() || lost(); }

 private:
  [[nodiscard]] float unevenness() const;

  std::array<int, size> heights_{};
  bool lost_ = false;
};

}  // namespace afterstate
