#include "core/game/mini.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <nlohmann/json.hpp>

#include "core/agent/episode.hpp"
#include "core/agent/mini_exact.hpp"
#include "core/error.hpp"
#include "tests/core/models.hpp"
#include "tests/core/q_play.hpp"

using namespace afterstate;
using Catch::Approx;

namespace {

MiniGame with_heights(int a, int b, int c, int d) { return MiniGame(a + 5 * b + 25 * c + 125 * d); }

/// The value of a move by trying every way to go on.
float searched_value(MiniGame game, int column, float discount) {
  const float reward = MiniRewards{}.of(game.play(column));
  if (game.over()) return reward;
  float best = -1000;
  for (int next = 0; next < 4; ++next) best = std::max(best, searched_value(game, next, discount));
  return reward + discount * best;
}

}  // namespace

TEST_CASE("a move in mini earns its cell less twice the change in the standard deviation") {
  MiniGame game;
  CHECK(MiniRewards{}.of(game.play(2)) == Approx(1 - 2 * std::sqrt(3.0) / 4));
  CHECK(game.heights() == std::array{0, 0, 1, 0});

  // Over a whole game the deviation comes back to zero.
  game = MiniGame();
  float total = 0;
  for (int move = 0; move < 16; ++move) total += MiniRewards{}.of(game.play(move / 4));
  CHECK(total == Approx(16));
  CHECK(game.won());
  CHECK(game.score() == 16);
}

TEST_CASE("a drop into a full column costs 3 and ends mini") {
  MiniGame game = with_heights(1, 0, 2, 4);
  CHECK(MiniRewards{}.of(game.play(3)) == -3);
  CHECK(game.lost());
  CHECK(game.score() == 7);
}

TEST_CASE("any 624 seeds in a row start mini from every unfinished position, and seed 1 from the empty one") {
  CHECK(MiniGame::from_seed(1).score() == 0);
  const Seed first = GENERATE(Seed{0}, Seed{1}, max_seed, held_out_seed(0));
  std::set<int> positions;
  for (Seed i = 0; i < 624; ++i) positions.insert(MiniGame::from_seed(first + i).position());
  CHECK(positions.size() == 624);
  CHECK(*positions.rbegin() == 623);
}

TEST_CASE("mini's input is its cells, row by row from the top") {
  CHECK(input_of("mini-cells", with_heights(3, 2, 4, 1)) == std::vector<float>{0, 0, 1, 0,  //
                                                                               1, 0, 1, 0,  //
                                                                               1, 1, 1, 0,  //
                                                                               1, 1, 1, 1});
}

TEST_CASE("the exact Q-table agrees with a search of every line of play") {
  const float discount = GENERATE(0.5F, 0.9F);
  const QTable table = exact_q_table({}, discount);
  REQUIRE(table.size() == 624);
  for (int position = 0; position < 624; ++position) {
    if (MiniGame(position).score() < 10) continue;
    for (int column = 0; column < 4; ++column) {
      REQUIRE(table[position][column] == Approx(searched_value(MiniGame(position), column, discount)));
    }
  }
  // Undiscounted, a perfect game from the empty board is worth its 16 cells.
  CHECK(exact_q_table({}, 1)[0][0] == Approx(16));
}

TEST_CASE("mini played by hand counts its illegal move, and shows it coming") {
  const Model& model = shipped("mini");
  const auto episode = start_episode({model, model.play, 1});
  CHECK_THROWS_AS(episode->play(0), Error);
  for (int move = 0; move < 4; ++move) press(*episode, model, 1);

  episode->answer(std::vector{0.0F, 9.0F, 0.0F, 0.0F});
  const Json choice = episode->view()["choices"][0];
  CHECK(choice == Json{{"action", 1}, {"value", 9}, {"legal", false}, {"exact", -3}});
  episode->play(0);
  CHECK(episode->over());
  CHECK(episode->tally() ==
        Tally{.totals = {.pieces = 4, .score = 4}, .nodes = 5, .illegal_moves = 1, .died = true});
}

TEST_CASE("the exact values beside a model's are those of its own recipe's rewards") {
  Model model = shipped("mini");
  model.training = std::make_shared<const Json>(Json::parse(R"({"recipe": {"rewards": {"illegal": -7}}})"));
  const auto episode = start_episode({model, model.play, 1});
  for (int move = 0; move < 4; ++move) press(*episode, model, 0);
  episode->answer(std::vector<float>(4));
  CHECK(episode->view()["choices"][0]["exact"] == -7);
}

TEST_CASE("the shipped mini model fills the board from every position, with values near the exact ones") {
  const Json summary = results(shipped("mini"), 624);
  CHECK(summary["wins"] == 624);
  CHECK(summary["illegal_moves"] == 0);
  CHECK(summary["mean_score"] == 16);
  CHECK(mean_distance_from_exact(shipped("mini")) < 0.05);
}
