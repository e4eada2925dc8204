// What a lock is worth: points under both scorings, and rows sent in versus.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "core/game/board.hpp"

namespace afterstate {

/// What earlier clears pass on to the next one.
struct Streak {
  /// The clearing pieces in an unbroken run that ends with the last piece.
  std::uint8_t combo = 0;
  /// There is such a run, and it is all quads.
  bool quads = false;
  /// The last clear, however long ago, was a quad or a spin.
  bool back_to_back = false;

  bool operator==(const Streak&) const = default;
};

/// What one lock did. It fits in a register, since search makes millions.
struct Clear {
  /// The rows that it removed.
  Column rows = 0;
  std::uint8_t lines = 0;
  Spin spin = Spin::none;
  /// The clearing pieces in an unbroken run right before this clear.
  std::uint8_t combo = 0;
  /// A quad or spin clear, as was the clear before it.
  bool back_to_back : 1 = false;
  /// A quad straight after a run of nothing but quads.
  bool quad_run : 1 = false;
  /// It left the board empty.
  bool perfect : 1 = false;
};

/// Describes the removal of these rows, one or more, and carries the streak on.
Clear cleared(Column rows, Spin spin, bool perfect, Streak& streak);

/// Makes `board` a copy of `before` with the piece locked and lines cleared, and carries the streak on.
inline Clear lock_on(const Board& before, Board& board, Streak& streak, Placement placement) {
  const Column rows = board.lock_on(before, placement);
  if (rows != 0) return cleared(rows, placement.spin, board.height() == 0, streak);
  streak = {.back_to_back = streak.back_to_back};
  return {.spin = placement.spin};
}

inline Clear lock(Board& board, Streak& streak, Placement placement) {
  return lock_on(board, board, streak, placement);
}

/// The rows that a clear sends in versus, before any cancel.
int attack(const Clear& clear);

enum class Scoring : std::uint8_t { guideline, plain };
inline constexpr std::array<std::string_view, 2> scoring_names{"guideline", "plain"};

inline constexpr int soft_drop_points = 1;
inline constexpr int hard_drop_points = 2;

/// Starts at 1 and rises every ten lines, without end.
constexpr std::int64_t level(std::int64_t lines) { return lines / 10 + 1; }

/// The points for a lock, apart from those for dropping the piece.
std::int64_t points(Scoring scoring, const Clear& clear, std::int64_t lines_before);

/// Such as "Back-to-back T-spin double". Empty for a lock that did nothing of note.
std::string name(const Clear& clear);

}  // namespace afterstate
