#include "core/agent/match.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/error.hpp"

namespace afterstate {
namespace {

std::string describe(Placement at) {
  return letter(at.piece) + (" " + std::string(rotation_names[ordinal(at.rotation)])) + " at (" +
         std::to_string(at.x) + ", " + std::to_string(at.y) + ") with spin " +
         std::string(spin_names[ordinal(at.spin)]);
}

Placement first_legal(const Game& game, const std::vector<Placement>& moves) {
  const auto legal = std::ranges::find_if(moves, [&](Placement move) { return game.allows(move); });
  if (legal != moves.end()) return *legal;
  throw Error(moves.empty() ? "suggested no move" : "suggested an illegal move: " + describe(moves[0]));
}

struct Moments {
  double mean;
  double variance;
};

/// Half a won pair and half a lost one are added to the spread, so that a short run of equal scores is not
/// taken for certainty.
Moments moments(std::span<const double> scores) {
  const auto count = static_cast<double>(scores.size());
  const double mean = std::accumulate(scores.begin(), scores.end(), 0.0) / count;
  double squares = (mean * mean + (1 - mean) * (1 - mean)) / 2;
  for (const double score : scores) squares += (score - mean) * (score - mean);
  return {mean, squares / count};
}

double expected_score(double elo_difference) { return 1 / (1 + std::pow(10, -elo_difference / 400)); }

}  // namespace

GameResult play_versus(std::array<Contestant*, 2> sides, int first, Seed seed, std::int64_t max_pieces) {
  std::array games{Game(seed, Scoring::guideline, first), Game(seed, Scoring::guideline, 1 - first)};
  GameResult result;
  for (int side = first; !result.winner && games[side].totals().pieces < max_pieces; side = 1 - side) {
    Game& game = games[side];
    try {
      const Placement placement = first_legal(game, sides[side]->suggest(game));
      const Outcome outcome = game.play(placement);
      games[1 - side].receive(outcome.sent);
      if (!game.lost()) sides[side]->played(game, placement, outcome);
    } catch (const Error& reason) {
      result.forfeit = reason.what();
    }
    if (game.lost() || !result.forfeit.empty()) result.winner = 1 - side;
  }
  result.totals = {games[0].totals(), games[1].totals()};
  return result;
}

std::vector<double> pair_scores(std::span<const GameResult> results) {
  const auto points = [&](std::size_t game) {
    const std::optional<int> winner = results[std::min(game, results.size() - 1)].winner;
    return winner ? 1.0 - *winner : 0.5;
  };
  std::vector<double> scores;
  for (std::size_t game = 0; game < results.size(); game += 2)
    scores.push_back((points(game) + points(game + 1)) / 2);
  return scores;
}

double elo(double score) { return 400 * std::log10(score / (1 - score)); }

Interval score_interval(std::span<const double> scores) {
  // Wilson's interval, for as many coin tosses as would vary this much: it stays honest near 0 and 1.
  const auto [mean, variance] = moments(scores);
  const double tosses = static_cast<double>(scores.size()) * std::max(mean * (1 - mean) / variance, 1.0);
  return share_interval(mean * tosses, tosses);
}

std::optional<bool> SequentialTest::verdict(std::span<const double> scores) const {
  // Wald's test, on the log-likelihood ratio of two normal distributions with the variance that was seen.
  const auto [mean, variance] = moments(scores);
  const double low = expected_score(elo_low);
  const double high = expected_score(elo_high);
  const double ratio =
      static_cast<double>(scores.size()) * (high - low) * (2 * mean - low - high) / (2 * variance);
  const double bound = std::log(0.95 / 0.05);
  return std::abs(ratio) < bound ? std::nullopt : std::optional(ratio > 0);
}

}  // namespace afterstate
