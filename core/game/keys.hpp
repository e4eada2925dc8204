// The keys game, played one key at a time on 21 rows of 10. On each tick the player presses one of five keys,
// which does nothing if it is blocked; then the piece falls one row or, if it cannot, locks. Pieces come from
// a 7-bag with three previews and turn by SRS. There is no hold and no drop. The game is lost when a piece
// cannot spawn, and won at a number of lines.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "core/game/bag.hpp"
#include "core/game/board.hpp"
#include "core/game/snapshot.hpp"

namespace afterstate {

/// What a piece did when it locked.
struct KeysLock {
  Placement placement;
  /// The rows that it cleared, numbered as they were before.
  Column cleared = 0;
  /// The changes in the stack's height and in its overhangs: filled cells right above empty ones.
  int rise = 0;
  int overhangs = 0;
  /// The changes in its holes (empty cells with a filled one anywhere above) and in its roughness (the sum of
  /// the differences in height between neighbouring columns).
  int holes = 0;
  int roughness = 0;
  /// If it cleared none, how many cells each row that it lies in now holds. The rest are 0.
  std::array<int, 4> row_cells{};
  /// Whether the next piece had no room to spawn.
  bool fatal = false;
};

/// Locks a piece that fits into the board, and says what that did.
KeysLock measured_lock(Board& board, Placement placement);

class KeysGame {
 public:
  enum Action : std::uint8_t { nothing, left, right, clockwise, anticlockwise };
  static constexpr int actions = 5;
  static constexpr std::array<std::string_view, actions> action_names{"nothing", "left", "right", "clockwise",
                                                                      "anticlockwise"};
  static constexpr int rows = 21;
  static constexpr int preview_count = 3;
  /// Kicks can lift a piece as fast as it falls. So that every game ends, a piece this many ticks old no
  /// longer obeys keys.
  static constexpr int steerable_ticks = 60;

  /// With `lines_to_win` at 0 the game cannot be won.
  KeysGame(Seed seed, std::int64_t lines_to_win, const Board& board = {});

  /// Throws an `Error` for numbers that `snapshot` cannot have made.
  static KeysGame from_snapshot(const Snapshot& snapshot);
  [[nodiscard]] Snapshot snapshot() const;

  /// One tick. Returns what the piece did, if it locked.
  std::optional<KeysLock> play(int action);

  [[nodiscard]] const Board& board() const { return board_; }
  [[nodiscard]] Placement piece() const { return piece_; }
  /// Where the piece will lock if no more keys are pressed.
  [[nodiscard]] Placement landing() const;
  [[nodiscard]] const std::array<Piece, preview_count>& previews() const { return previews_; }

  /// The stack, the falling piece and its landing, each alone on a board.
  [[nodiscard]] std::array<Board, 3> planes() const;

  [[nodiscard]] bool won() const { return won_; }
  [[nodiscard]] bool lost() const { return lost_; }
  [[nodiscard]] bool over() const { return won_ || lost_; }

 private:
  KeysGame() = default;

  [[nodiscard]] bool fits(Placement placement) const;
  [[nodiscard]] std::optional<Placement> moved(int action) const;
  KeysLock lock();
  void spawn_next();

  Board board_;
  Placement piece_{};
  int piece_ticks_ = 0;
  std::array<Piece, preview_count> previews_{};
  Bag bag_ = full_bag;
  Random random_;
  std::uint32_t lines_to_win_ = 0;
  bool won_ = false;
  bool lost_ = false;
};

}  // namespace afterstate
