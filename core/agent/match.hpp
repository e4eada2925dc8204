// Versus games between agents, turn by turn, and what their results say about the two.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>

#include "core/agent/summary.hpp"
#include "core/game/game.hpp"

namespace afterstate {

/// One side of one game. It forfeits by throwing an `Error` that gives the reason.
class Contestant {
 public:
  virtual ~Contestant() = default;

  /// Its moves, best first. The first legal one is played.
  virtual std::vector<Placement> suggest(const Game& game) = 0;
  /// Told after each of its moves that does not end the game.
  virtual void played(const Game& /*game*/, Placement /*placement*/, const Outcome& /*outcome*/) {}
};

struct GameResult {
  /// Nothing if both were still standing at the limit.
  std::optional<int> winner;
  /// Why the loser forfeited, if it did.
  std::string forfeit;
  std::array<Totals, 2> totals;
};

/// Side `first` moves first and takes the first seat, so playing a seed both ways round gives each the same
/// luck.
GameResult play_versus(std::array<Contestant*, 2> sides, int first, Seed seed, std::int64_t max_pieces);

/// Side 0's share of the points in each pair of games, with a half for an unfinished game. Pairs are
/// independent where their two games are not. A last game with no partner counts as a pair.
std::vector<double> pair_scores(std::span<const GameResult> results);

/// The difference in rating at which this score is expected. Infinite at 0 and 1.
double elo(double score);

/// The 95% interval for the mean score.
Interval score_interval(std::span<const double> scores);

/// A sequential test between two hypotheses about the difference in rating, each wrongly accepted 5% of the
/// time.
struct SequentialTest {
  double elo_low = 0;
  double elo_high = 0;

  /// True if the scores settle it for `elo_high`, false if for `elo_low`, and nothing if more are needed.
  [[nodiscard]] std::optional<bool> verdict(std::span<const double> scores) const;
};

}  // namespace afterstate
