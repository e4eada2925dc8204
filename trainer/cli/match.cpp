#include <cmath>
#include <map>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "trainer/cli/cluster.hpp"
#include "trainer/cli/contestants.hpp"
#include "trainer/cli/progress.hpp"
#include "trainer/cli/ranks.hpp"
#include "trainer/cli/report.hpp"

namespace afterstate {
namespace {

constexpr std::string_view bot_prefix = "tbp:";

/// An option given once is for both sides.
template <class T>
std::optional<T> for_side(const std::vector<T>& values, std::size_t side) {
  if (values.empty()) return std::nullopt;
  return values[std::min(side, values.size() - 1)];
}

Entrant entrant_for(const MatchArguments& arguments, std::size_t side) {
  const std::string& name = arguments.players[side];
  const double milliseconds = for_side(arguments.milliseconds, side).value_or(0);
  if (name.starts_with(bot_prefix))
    return bot_entrant(name.substr(bot_prefix.size()), {milliseconds, arguments.timeout});
  return model_entrant(Player({.model = name, .width = for_side(arguments.widths, side)}), milliseconds);
}

Json to_message(const GameResult& result, std::array<double, 2> seconds) {
  return {{"winner", result.winner ? Json(*result.winner) : Json()},
          {"forfeit", result.forfeit},
          {"totals",
           Json::array({afterstate::to_message(result.totals[0]), afterstate::to_message(result.totals[1])})},
          {"seconds", seconds}};
}

GameResult result_from(const Json& message) {
  return {message["winner"].is_null() ? std::nullopt : std::optional<int>(message["winner"].get<int>()),
          message["forfeit"],
          {totals_from(message["totals"][0]), totals_from(message["totals"][1])}};
}

/// The games so far. They finish in any order, but the test reads them in theirs, so it always stops at the
/// same one.
class Scoreboard {
 public:
  Scoreboard(std::size_t games, std::optional<SequentialTest> test)
      : results_(games), seconds_(games), finished_(games), test_(test) {}

  void record(std::size_t game, GameResult result, std::array<double, 2> seconds) {
    results_[game] = std::move(result);
    seconds_[game] = seconds;
    finished_[game] = true;
    while (!settled() && counted_ < finished_.size() && finished_[counted_]) {
      if (++counted_ % 2 == 0 && test_) verdict_ = test_->verdict(pair_scores(counted()));
    }
  }

  [[nodiscard]] bool settled() const { return verdict_.has_value(); }
  [[nodiscard]] Json report(const MatchArguments& arguments) const;

 private:
  [[nodiscard]] std::span<const GameResult> counted() const { return {results_.data(), counted_}; }
  [[nodiscard]] Json side_report(int side, const std::string& name) const;

  std::vector<GameResult> results_;
  std::vector<std::array<double, 2>> seconds_;
  std::vector<bool> finished_;
  std::size_t counted_ = 0;
  std::optional<SequentialTest> test_;
  std::optional<bool> verdict_;
};

Json finite(double number) { return std::isfinite(number) ? Json(number) : Json(); }

Json Scoreboard::side_report(int side, const std::string& name) const {
  double pieces = 0;
  double attack = 0;
  double seconds = 0;
  std::map<std::string, int> forfeits;
  for (std::size_t game = 0; game < counted_; ++game) {
    const GameResult& result = results_[game];
    pieces += static_cast<double>(result.totals[side].pieces);
    attack += static_cast<double>(result.totals[side].attack);
    seconds += seconds_[game][side];
    if (!result.forfeit.empty() && result.winner != side) ++forfeits[result.forfeit];
  }
  Json report{{"player", name},
              {"pieces", std::llround(pieces)},
              {"attack_per_piece", attack / std::max(pieces, 1.0)},
              {"cpu_ms_per_piece", 1000 * seconds / std::max(pieces, 1.0)}};
  if (!forfeits.empty()) report["forfeits"] = forfeits;
  return report;
}

Json Scoreboard::report(const MatchArguments& arguments) const {
  const auto games_won_by = [&](std::optional<int> side) {
    return std::ranges::count(counted(), side, &GameResult::winner);
  };
  const auto wins = static_cast<double>(games_won_by(0));
  const double decided = wins + static_cast<double>(games_won_by(1));
  const auto games = static_cast<double>(counted_);
  const Interval win_rate = share_interval(wins, decided);
  const Interval score = score_interval(pair_scores(counted()));

  Json report{{"games", counted_},
              {"seed", arguments.seed},
              {"wins", games_won_by(0)},
              {"losses", games_won_by(1)},
              {"unfinished", games_won_by(std::nullopt)},
              {"win_rate", finite(wins / decided)},
              {"elo", finite(elo((wins + (games - decided) / 2) / games))}};
  if (test_) {
    report["sequential_test"] = verdict_ ? fmt::format("accepted an Elo difference of {}",
                                                       *verdict_ ? test_->elo_high : test_->elo_low)
                                         : "undecided";
  }
  report["a"] = side_report(0, arguments.players[0]);
  report["b"] = side_report(1, arguments.players[1]);
  report["intervals"] = {{"win_rate", {win_rate.low, win_rate.high}},
                         {"elo", {finite(elo(score.low)), finite(elo(score.high))}}};
  return report;
}

}  // namespace

void match(const MatchArguments& arguments) {
  const Cluster cluster(arguments.threads);
  std::optional<SequentialTest> test;
  if (!arguments.sprt.empty()) {
    test = {arguments.sprt.front(), arguments.sprt.back()};
    if (!(test->elo_low < test->elo_high))
      throw Error("--sprt takes two Elo differences, the lower first, such as 0,30");
  }
  const std::array entrants{entrant_for(arguments, 0), entrant_for(arguments, 1)};
  Scoreboard scoreboard(arguments.games, test);
  {
    Progress progress(arguments.games, "games");
    const auto play = [&](std::size_t game) {
      const std::array sides{entrants[0](), entrants[1]()};
      const GameResult result = play_versus({sides[0].get(), sides[1].get()}, static_cast<int>(game % 2),
                                            arguments.seed + game / 2, arguments.max_pieces);
      return to_message(result, {sides[0]->finish(), sides[1]->finish()});
    };
    cluster.spread(arguments.games, play, [&](std::size_t game, const Json& message) {
      scoreboard.record(game, result_from(message), message["seconds"]);
      progress.add(1);
      return !scoreboard.settled();
    });
  }
  if (leads()) print_report(scoreboard.report(arguments), arguments.json);
}

}  // namespace afterstate
