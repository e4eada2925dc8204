#include <nlohmann/json.hpp>

#include "core/agent/summary.hpp"
#include "trainer/cli/player.hpp"
#include "trainer/cli/progress.hpp"
#include "trainer/cli/report.hpp"

namespace afterstate {

void eval(const EvalArguments& arguments) {
  const Player player(arguments.player);
  const GameKind& game = game_of(player.file.model);
  std::vector<Tally> tallies(arguments.games.value_or(game.usual_games));
  const double started = cpu_seconds();
  {
    Progress progress(std::ssize(tallies), "games");
    on_cores(arguments.threads)(tallies.size(), [&](std::size_t i) {
      tallies[i] = play_out(*player.start(arguments.seed + i), player.evaluator);
      progress.add(1);
    });
  }

  Json report{{"model", player.file.model.name}, {"game", game.name}, {"seed", arguments.seed}};
  report.update(summarise(game, tallies));
  report["cpu_seconds"] = cpu_seconds() - started;
  report["play"] = to_json(player.options);
  print_report(report, arguments.json);
}

}  // namespace afterstate
