#include <nlohmann/json.hpp>

#include "core/agent/replay.hpp"
#include "core/agent/views.hpp"
#include "trainer/cli/commands.hpp"
#include "trainer/cli/files.hpp"
#include "trainer/cli/report.hpp"

namespace afterstate {

void verify(const VerifyArguments& arguments) {
  const std::string text = read_file(arguments.replay, max_replay_bytes);
  const Duel duel = naming(arguments.replay, [&] {
    Playback playback(text);
    playback.verify();
    return playback.duel();
  });
  Json report{{"verified", true},
              {"seed", duel.record().seed},
              {"seconds", static_cast<double>(duel.time_ms()) / 1000}};
  if (const auto winner = duel.winner()) report["winner"] = *winner + 1;
  for (int seat = 0; seat < duel.seats(); ++seat) {
    report["player_" + std::to_string(seat + 1)] = to_json(duel.player(seat).game().totals());
  }
  print_report(report, arguments.json);
}

}  // namespace afterstate
