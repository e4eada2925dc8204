#include "core/agent/timeline.hpp"

#include <catch2/catch_test_macros.hpp>
#include <nlohmann/json.hpp>

#include "core/model/inference.hpp"
#include "tests/core/models.hpp"

using namespace afterstate;

namespace {

struct Wound {
  const Model& model = shipped("dt-10");
  Evaluator evaluator = make_evaluator(model.network.value());
  // On twenty rows this policy does not die within these tests.
  Timeline timeline{start_episode({model, {.height = 20}, 1})};

  std::string at(std::int64_t move) {
    timeline.go_to(move);
    std::vector<float> outputs;
    while (const Inputs* inputs = timeline.question()) {
      evaluator(*inputs, outputs);
      timeline.answer(outputs);
    }
    return compact(timeline.episode().view());
  }
};

}  // namespace

TEST_CASE("a timeline wound back shows what it showed on the way there") {
  Wound game;
  const std::string early = game.at(3);
  const std::string late = game.at(1234);
  CHECK(early != late);
  game.at(2600);
  CHECK(game.at(1234) == late);
  CHECK(game.at(3) == early);
  CHECK(game.at(1234) == late);
}

TEST_CASE("a timeline keeps an overruled move until an earlier one is overruled") {
  Wound game;
  const std::string own = game.at(700);
  game.at(698);
  game.timeline.choose(5);
  const std::string overruled = game.at(700);
  CHECK(overruled != own);

  game.at(1600);
  CHECK(game.at(700) == overruled);
  game.at(10);
  game.timeline.choose(0);
  CHECK(game.at(700) == own);
}

TEST_CASE("a long timeline forgets its oldest moves") {
  Wound game;
  game.at(40000);
  CHECK(game.timeline.earliest() > 0);
  game.at(0);
  CHECK(game.timeline.move() == game.timeline.earliest());
}
