#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "core/agent/search.hpp"
#include "core/game/game.hpp"
#include "tests/core/models.hpp"
#include "tests/learn/runs.hpp"

using namespace afterstate;
using Catch::Matchers::ContainsSubstring;

namespace {

Json short_marathon(std::string_view steps) {
  return recipe_with("marathon", {steps, "games=64", "evaluation.count=1", "evaluation.games=1",
                                  "evaluation.play.max_lines=12", "evaluation.play.width=1"});
}

}  // namespace

TEST_CASE("value learning takes a network that clears nothing to one that keeps going") {
  Json recipe = short_marathon("steps=150000");
  override_setting(recipe, "discount=0.95");
  Training training(recipe);
  const PlayOptions options{.max_lines = 100, .height = 20, .previews = 1, .width = 4};
  CHECK(lines_in_fresh_games(training.current(), options) < 20);
  CHECK(lines_in_fresh_games(finish(training).best(), options) > 250);
}

TEST_CASE(
    "value learning gives the same weights whatever the order of jobs, and when it is stopped and resumed") {
  const Json recipe = short_marathon("steps=4000");
  const Training unbroken = finished(Training(recipe));
  const Training broken = finished_in_fits(recipe);
  CHECK((broken.current().network == unbroken.current().network));
  CHECK(broken.curve() == unbroken.curve());
}

TEST_CASE("learning the risk of dying makes classic games last, and survives being stopped and resumed") {
  Json recipe = recipe_with(
      "classic", {"steps=40000", "lanes=32", "games=64", "evaluation.count=1", "evaluation.games=1"});
  Training training(recipe);
  const PlayOptions options{.max_lines = 200, .height = 10};
  CHECK(lines_in_fresh_games(training.current(), options) < 10);
  CHECK(lines_in_fresh_games(finish(training).best(), options) > 150);

  override_setting(recipe, "steps=4000");
  CHECK((finished_in_fits(recipe).current().network == finished(Training(recipe)).current().network));
}

TEST_CASE("going on from a model starts at its strength") {
  const Model& start = shipped("marathon");
  Training training(short_marathon("steps=64"), start);
  const PlayOptions options{.max_lines = 100, .height = 20, .previews = 1, .width = 2};
  CHECK(lines_in_fresh_games(training.current(), options) == lines_in_fresh_games(start, options));
  CHECK(finish(training).curve()[0]["steps"] == 0);
}

TEST_CASE("every built-in recipe is sound and carries its file's name") {
  for (const BuiltInRecipe& recipe : built_in_recipes()) {
    CHECK(Training(built_in_recipe(recipe.name)).current().name == recipe.name);
  }
}

TEST_CASE("a mistake in a recipe is refused with the way out") {
  const auto check = [](std::string_view setting, const std::string& message) {
    CHECK_THROWS_WITH(Training(recipe_with("marathon", {setting})), ContainsSubstring(message));
  };
  check("learning_rat=0.1", "did you mean \"learning_rate\"?");
  check("rewards.deth=-1", "did you mean \"death\"?");
  check("play.scoring=plane", "did you mean \"plain\"?");
  check("evaluation.metric=score", "choose from");
  check("lanes=48", "multiple of 32");
  check("steps=-1", "steps must be a whole number");
  check("steps", "KEY=VALUE");
  CHECK_THROWS_WITH(built_in_recipe("maraton"), ContainsSubstring("did you mean \"marathon\"?"));
}

TEST_CASE("in self-play the garbage that games meet is each other's attacks") {
  const auto games_under_attack = [](std::string_view self_play) {
    const Json recipe = recipe_with("versus", {"games=128", "garbage=0", "steps=4096", "evaluation.games=1",
                                               "evaluation.play.max_lines=1", self_play});
    Training training(recipe, shipped("versus"));
    const Json positions = Json::from_cbor(finish(training).checkpoint())["learner"]["explorers"].flatten();
    int count = 0;
    for (const auto& item : positions.items())
      count += item.key().ends_with("/pending") && item.value() > 0 ? 1 : 0;
    return count;
  };
  CHECK(games_under_attack("self_play=false") == 0);
  CHECK(games_under_attack("self_play=true") > 0);
}

TEST_CASE("plans of any length learn the same value of a reward for every piece") {
  for (const std::string_view plies : {"target_plies=1", "target_plies=3"}) {
    // Games are too short to be lost, so the value is 1 + 1/2 + 1/4 + ...
    const Json recipe =
        recipe_with("versus", {plies, "target_width=1", "steps=16000", "games=32", "lanes=32", "shift=14",
                               "game_pieces=5", "garbage=0", "discount=0.5", "value_scale=1", "fade_from=0",
                               "fade_to=0", R"(rewards={"lines": [1, 1, 1, 1, 1]})", "evaluation.count=1",
                               "evaluation.games=1", "evaluation.play.max_lines=1"});
    const Model model = finished(Training(recipe)).current();
    Search search(*model.encoder, model.output);
    search.start(Game(1).position(0), {});
    search.finish(make_evaluator(model.network.value()));
    CHECK(std::abs(search.choice(0).value - 2) < 0.15);
  }
}

TEST_CASE("learning from plans survives being stopped and resumed") {
  const Json recipe = recipe_with("versus-plans", {"steps=3072", "games=32", "lanes=32", "evaluation.games=1",
                                                   "evaluation.play.max_lines=1"});
  CHECK((finished_in_fits(recipe).current().network == finished(Training(recipe)).current().network));
}
