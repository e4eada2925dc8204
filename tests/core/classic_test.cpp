#include "core/game/classic.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <nlohmann/json.hpp>

#include "core/agent/search.hpp"
#include "core/agent/summary.hpp"
#include "core/game/motion.hpp"
#include "core/model/inference.hpp"
#include "tests/core/boards.hpp"
#include "tests/core/models.hpp"

using namespace afterstate;

namespace {

std::vector<Placement> drops(const Board& board, Piece piece, int rows) {
  std::vector<Placement> found;
  each_safe_drop(board, piece, rows, [&](Placement placement) { found.push_back(placement); });
  return found;
}

}  // namespace

TEST_CASE("a classic piece lands where it would fall from above, in every rotation and column") {
  Random random{1};
  const Board board = ragged(random, 8);
  const std::array<std::size_t, piece_count> counts{17, 9, 34, 34, 34, 17, 17};
  for (const Piece piece : parse_pieces(piece_letters)) {
    const std::vector<Placement> found = drops(board, piece, 20);
    CHECK(found.size() == counts[ordinal(piece)]);
    for (const Placement at : found) REQUIRE(at == dropped(board, placed(piece, at.rotation, at.x, 20)));
  }
}

TEST_CASE("a classic drop that sticks out is fatal even if it would clear lines") {
  const Board board = drawn({"#########.", "#########.", "#########.", ".#########"});
  CHECK(drops(board, Piece::i, 4).empty());
  CHECK(drops(board, Piece::i, 5).size() == 8);
}

TEST_CASE("the published policies clear about as many lines as is published") {
  for (const auto& [name, published] : {std::pair{"dellacherie", 2291}, {"bcts", 3841}, {"dt-10", 4943}}) {
    const Model& model = shipped(name);
    const Evaluator evaluator = make_evaluator(model.network.value());
    std::vector<Tally> tallies;
    for (Seed seed = 1; seed <= 25; ++seed)
      tallies.push_back(play_out(*start_episode({model, model.play, seed}), evaluator));
    const Json summary = summarise(game_of(model), tallies);
    CAPTURE(name, compact(summary));
    CHECK(summary["deaths"] == 25);
    CHECK(summary["intervals"]["lines_per_death"][0] < published);
    CHECK(summary["intervals"]["lines_per_death"][1] > published);
  }
}

TEST_CASE("a classic model is refused, by name, for the modern game") {
  const Model& model = shipped("dt-10");
  CHECK_THROWS_WITH(Search(*model.encoder, model.output),
                    Catch::Matchers::ContainsSubstring("plays classic"));
}
