#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "core/agent/pilot.hpp"
#include "core/agent/search.hpp"
#include "core/game/duel.hpp"
#include "core/model/inference.hpp"
#include "tests/core/boards.hpp"
#include "tests/core/models.hpp"

using namespace afterstate;

namespace {

Realtime playing(std::string_view queue, Handling handling = {}) {
  return {Game({.queue = parse_pieces(queue)}, 1, Scoring::guideline), handling, Gravity::rising};
}

void wait(Realtime& player, int ms) {
  while (ms-- > 0) player.tick();
}

void tap(Realtime& player, Key key) {
  player.press(key);
  player.release(key);
}

Placement at(const Realtime& player) { return player.falling().value(); }

Realtime landed() {
  Realtime player = playing("OT");
  for (int row = 0; row < 19; ++row) tap(player, Key::soft_drop);
  return player;
}

}  // namespace

TEST_CASE("at the first level a piece falls one row a second") {
  Realtime player = playing("T");
  wait(player, 999);
  CHECK(at(player).y == 19);
  wait(player, 1);
  CHECK(at(player).y == 18);
}

TEST_CASE("a held key moves at once, waits, and then repeats") {
  Realtime player = playing("O", {.repeat_delay_ms = 100, .repeat_interval_ms = 20});
  player.press(Key::left);
  wait(player, 99);
  CHECK(at(player).x == 3);
  wait(player, 1);
  CHECK(at(player).x == 2);
  wait(player, 20);
  CHECK(at(player).x == 1);
}

TEST_CASE("intervals of zero go all the way") {
  Realtime player = playing("O", {.repeat_delay_ms = 0, .repeat_interval_ms = 0, .soft_drop_interval_ms = 0});
  player.press(Key::right);
  player.press(Key::soft_drop);
  player.tick();
  CHECK(at(player) == placed(Piece::o, Rotation::north, 8, 0));
}

TEST_CASE("the later of two directions wins, and the earlier resumes when it is let go") {
  Realtime player = playing("O", {.repeat_delay_ms = 50, .repeat_interval_ms = 0});
  player.press(Key::left);
  player.press(Key::right);
  wait(player, 50);
  CHECK(at(player).x == 8);
  player.release(Key::right);
  wait(player, 50);
  CHECK(at(player).x == 0);
}

TEST_CASE("a resting piece locks after 500 ms") {
  Realtime player = landed();
  wait(player, 499);
  CHECK(player.locks().empty());
  wait(player, 1);
  CHECK(player.locks().size() == 1);
  CHECK(player.game().totals().score == 19);
}

TEST_CASE("moving restarts the lock delay, but only 15 times") {
  Realtime player = landed();
  for (int move = 0; move < 16; ++move) {
    wait(player, 400);
    tap(player, move % 2 == 0 ? Key::left : Key::right);
  }
  wait(player, 99);
  CHECK(player.locks().empty());
  wait(player, 1);
  CHECK(player.locks().size() == 1);
}

TEST_CASE("a hard drop pays two a row, and a key that stays down drops only one piece") {
  Realtime player = playing("OT");
  player.press(Key::hard_drop);
  player.press(Key::hard_drop);
  CHECK(player.locks().size() == 1);
  CHECK(player.game().totals().score == 38);
}

TEST_CASE("the same timed keys give the same game at any frame rate") {
  Random random{3};
  std::vector<TimedInput> inputs;
  for (std::int64_t time = 0; time < 6000; time += random.below(40)) {
    inputs.push_back({time, random.below(2), static_cast<Key>(random.below(7)), random.below(3) == 0});
  }
  const auto played = [&](int frames_per_second) {
    Duel duel(5, {{}, {}});
    auto input = inputs.begin();
    for (int frame = 1; frame <= 6 * frames_per_second; ++frame) {
      const int now = frame * 1000 / frames_per_second;
      while (input != inputs.end() && input->time_ms <= now) duel.apply(*input++);
      duel.advance(now);
    }
    REQUIRE(duel.player(0).locks().size() > 2);
    return std::tuple(duel.player(0).game(), duel.player(1).game(), duel.player(0).falling());
  };
  CHECK((played(GENERATE(30, 144)) == played(60)));
}

TEST_CASE("a pilot locks what the agent chose, and buries an idle opponent in garbage") {
  const Model& model = shipped("versus");
  const Evaluator evaluator = make_evaluator(model.network.value());
  Search search(*model.encoder, model.output);
  Duel duel(2, {{}, {}});
  Pilot pilot(1, 40);
  std::vector<Placement> chosen;
  duel.advance(600'000, [&] {
    if (pilot.needs_targets(duel)) {
      const Game& game = duel.player(1).game();
      search.start(game.position(), {.width = 2});
      search.finish(evaluator);
      chosen.push_back(search.choice(0).placement);
      pilot.aim(game.totals().pieces, {chosen.back()});
    }
    pilot.act(duel);
  });
  CHECK(duel.winner() == 1);
  CHECK(duel.player(0).game().paint().rows(1)[0].find('G') != std::string::npos);
  const auto& locks = duel.player(1).locks();
  REQUIRE(locks.size() > 20);
  for (std::size_t i = 0; i < locks.size(); ++i) REQUIRE(canonical(locks[i].placement) == chosen[i]);
}
