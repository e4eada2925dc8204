// One player's modern game, a placement at a time: 10 columns and 20 visible rows, SRS, 7-bag, one hold for
// each piece and 5 previews.
//
// After a lock: lines clear; the attack cancels pending garbage, oldest first, and the rest is sent; if
// nothing cleared, up to 20 pending rows rise; then the next piece spawns. The game is lost when a piece
// cannot spawn, when one locks wholly above the visible rows, or when garbage pushes the stack out of the
// board.
#pragma once

#include <cstdint>
#include <vector>

#include "core/game/paint.hpp"
#include "core/game/position.hpp"

namespace afterstate {

inline constexpr int preview_count = 5;
/// The most garbage rows that rise after one lock.
inline constexpr int max_rise = 20;

struct Totals {
  std::int64_t pieces = 0;
  std::int64_t lines = 0;
  std::int64_t score = 0;
  /// Rows of attack, whether they cancelled garbage or were sent.
  std::int64_t attack = 0;
  std::int64_t quads = 0;

  bool operator==(const Totals&) const = default;
};

/// What followed from a lock.
struct Outcome {
  Clear clear;
  /// Rows for the opponent's `receive`.
  int sent = 0;
  int risen = 0;
};

/// One attack's rows, which share a hole.
struct Garbage {
  int rows = 0;
  int hole = 0;
  bool operator==(const Garbage&) const = default;
};

class Game {
 public:
  /// Games with one seed get the same pieces. Each seat has its own garbage holes.
  explicit Game(Seed seed, Scoring scoring = Scoring::guideline, int seat = 0);

  /// Goes on from a position, with the seed's pieces after its queue.
  Game(const Position& start, Seed seed, Scoring scoring, int seat = 0);

  /// What a player who looks at `previews` of the next pieces knows. While the hold is empty, the piece that
  /// a hold would bring takes its place, and does not count as one of them.
  [[nodiscard]] Position position(int previews = preview_count) const;

  [[nodiscard]] const Board& board() const { return state_.board; }
  [[nodiscard]] const Paint& paint() const { return paint_; }
  [[nodiscard]] Piece current() const { return state_.queue.front(); }
  [[nodiscard]] const Totals& totals() const { return totals_; }
  [[nodiscard]] bool lost() const { return lost_; }

  /// Swaps the current piece for the held one, or for the next. False if it has been done for this piece.
  bool hold();

  /// Locks the current piece. The caller vouches that it can get there.
  Outcome lock(Placement placement, int drop_points);

  /// Whether `play` may be given this: it is reachable, spin and all, by the current piece or after a hold.
  [[nodiscard]] bool allows(Placement placement) const;

  /// An agent's move: holds if the piece is not the current one, then locks. The rows from the spawn down are
  /// paid as a hard drop if the piece can fall straight into place, otherwise as a soft drop.
  Outcome play(Placement placement);

  /// Queues an opponent's attack.
  void receive(int rows);

  bool operator==(const Game&) const = default;

 private:
  void spawn_next();
  /// Takes up to `limit` rows of the oldest pending attack.
  Garbage take_pending(int limit);

  Position state_;
  Paint paint_;
  std::vector<Garbage> garbage_;
  Random pieces_;
  Random holes_;
  Scoring scoring_;
  Totals totals_;
  bool lost_ = false;
};

}  // namespace afterstate
