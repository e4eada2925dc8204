#include "core/agent/replay.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <nlohmann/json.hpp>

#include "core/model/json.hpp"

using namespace afterstate;
using Catch::Matchers::ContainsSubstring;

namespace {

/// A whole game of keys pressed at random, with the handling changed along the way.
Duel mashed(Seed seed, int seats) {
  Random random{seed};
  Duel duel(seed, std::vector<Handling>(seats));
  for (std::int64_t time = 0; !duel.over(); time += random.below(60)) {
    duel.apply({time, random.below(seats), static_cast<Key>(random.below(7)), random.below(3) == 0});
    if (random.below(40) == 0) duel.set_handling(0, {random.below(90), random.below(9), random.below(9)});
  }
  return duel;
}

}  // namespace

TEST_CASE("a replay plays back to the same boards, in steps of any size") {
  const Duel duel = mashed(GENERATE(1, 2, 3), GENERATE(1, 2));
  Playback playback(write_replay(duel));
  for (std::int64_t time = 0; time < playback.duration_ms(); time += 777) playback.advance(time);
  playback.verify();
  for (int seat = 0; seat < duel.seats(); ++seat)
    CHECK((playback.duel().player(seat).game() == duel.player(seat).game()));
}

TEST_CASE("a replay whose keys do not lead to its result is refused") {
  Json replay = parse_json(write_replay(mashed(1, 1)));
  SECTION("a better score") {
    replay["players"][0]["result"]["score"] = 999999;
    CHECK_THROWS_WITH(Playback(compact(replay)).verify(), ContainsSubstring("claims"));
  }
  SECTION("a longer game") {
    replay["duration_ms"] = 80'000'000;
    CHECK_THROWS_WITH(Playback(compact(replay)).verify(), ContainsSubstring("ends before"));
  }
  SECTION("a key of a player who is not there") {
    replay["inputs"][2] = 17;
    CHECK_THROWS_WITH(Playback(compact(replay)), ContainsSubstring("inputs[2]"));
  }
}
