#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "tests/core/models.hpp"
#include "tests/learn/runs.hpp"

using namespace afterstate;

namespace {

Json small(std::string_view name, std::string_view steps) {
  return recipe_with(name, {steps, "population=60", "fitness_games=1", "fitness.max_pieces=50",
                            "evaluation.count=1", "evaluation.games=1", "evaluation.play.max_lines=10"});
}

}  // namespace

TEST_CASE("both optimisers evolve both kinds of model to clear lines") {
  const auto [name, steps] = GENERATE(table<const char*, const char*>(
      {{"linear", "steps=6"}, {"linear-original", "steps=8"}, {"neural", "steps=12"}}));
  CAPTURE(name);
  Training training(small(name, steps));
  const PlayOptions options{.max_lines = 40, .height = 20};
  CHECK(lines_in_fresh_games(training.current(), options) < 20);
  CHECK(lines_in_fresh_games(finish(training).best(), options) > 100);
}

TEST_CASE("the evolved models have 10 weights and 1,281 parameters") {
  CHECK(Training(small("linear-original", "steps=1")).current().network->layers.at(0).weights.size() == 10);
  CHECK(parameter_count(Training(small("neural-original", "steps=1")).current().network.value()) == 1281);
  CHECK(parameter_count(Training(small("neural", "steps=1")).current().network.value()) == 1281);
}

TEST_CASE("evolution gives the same weights whatever the order of jobs, and when it is stopped and resumed") {
  const Json recipe = small(GENERATE("linear", "neural-original"), "steps=2");
  const Training unbroken = finished(Training(recipe));
  const Training broken = finished_in_fits(recipe);
  CHECK((broken.current().network == unbroken.current().network));
  CHECK(broken.curve() == unbroken.curve());
}

TEST_CASE("the elites keep the best fitness from falling until the games change") {
  Json recipe = small("linear-original", "steps=8");
  for (const char* setting : {"population=20", "reseed_every=4", "evaluation.count=8"})
    override_setting(recipe, setting);
  const Json curve = finished(Training(recipe)).curve();
  REQUIRE(curve.size() == 8);
  for (std::size_t generation = 1; generation < 8; ++generation) {
    CHECK(curve[generation]["seed_changed_at"] == (generation + 1) / 4 * 4);
    if (generation != 4) CHECK(curve[generation]["best_fitness"] >= curve[generation - 1]["best_fitness"]);
  }
}

TEST_CASE("the games change after the set number of stale generations") {
  Json recipe = small("neural-original", "steps=4");
  // With no mutation and one parent, nothing can improve.
  for (const char* setting : {"population=4", "elites=1", "breeding_share=0",
                              R"(mutation={"low":0,"high":0})", "reseed_after_stale=2"}) {
    override_setting(recipe, setting);
  }
  CHECK(finished(Training(recipe)).curve().back()["seed_changed_at"] == 3);
}

TEST_CASE("evolution goes on from a model's own weights") {
  const Model& start = shipped("neural");
  const PlayOptions options{.max_lines = 40, .height = 20};
  CHECK(lines_in_fresh_games(Training(small("neural", "steps=1"), start).current(), options) >= 160);
}
