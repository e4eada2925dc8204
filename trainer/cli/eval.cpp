#include <nlohmann/json.hpp>

#include "core/agent/summary.hpp"
#include "trainer/cli/cluster.hpp"
#include "trainer/cli/player.hpp"
#include "trainer/cli/progress.hpp"
#include "trainer/cli/ranks.hpp"
#include "trainer/cli/report.hpp"

namespace afterstate {

void eval(const EvalArguments& arguments) {
  const Cluster cluster(arguments.threads);
  const Player player(arguments.player);
  const GameKind& game = game_of(player.file.model);
  const int games = arguments.games.value_or(game.usual_games);
  const double started = cpu_seconds();
  std::vector<Tally> tallies;
  {
    Progress progress(games, "games");
    tallies = cluster.gather(
        games, [&](std::size_t i) { return play_out(*player.start(arguments.seed + i), player.evaluator); },
        [&] { progress.add(1); });
  }
  const double seconds = sum_over_ranks(cpu_seconds() - started);
  if (!leads()) return;

  Json report{{"model", player.file.model.name}, {"game", game.name}, {"seed", arguments.seed}};
  report.update(summarise(game, tallies));
  report["cpu_seconds"] = seconds;
  report["play"] = to_json(player.options);
  print_report(report, arguments.json);
}

}  // namespace afterstate
