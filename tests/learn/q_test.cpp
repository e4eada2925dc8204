#include <string>

#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/generators/catch_generators_range.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "tests/core/models.hpp"
#include "tests/core/q_play.hpp"
#include "tests/learn/runs.hpp"
#include "trainer/learn/q/replay.hpp"
#include "trainer/learn/q/schedule.hpp"

using namespace afterstate;
using Catch::Approx;
using Catch::Matchers::ContainsSubstring;

namespace {

/// Two games take turns for ten steps. Step i is in state i and earns i.
Replay ten_steps(int capacity, int ends_at = -1, int explores_at = -1) {
  Replay replay(capacity, 2, 3);
  for (int i = 0; i < 10; ++i) {
    replay.add({.state = {static_cast<std::uint32_t>(i)},
                .reward = static_cast<float>(i),
                .discount = i == ends_at ? 0 : 0.5F,
                .explored = i == explores_at});
  }
  return replay;
}

/// A small network and a buffer that wraps round, with every refinement on.
Json short_keys(std::string_view setting = "seed=1") {
  return recipe_with("keys", {"steps=1024", "hidden=[4]", "games=16", "round_steps=64", "batch=16",
                              "replay=300", "warm_up=100", "n_step=3", "target_every=200", "clip_norm=0.5",
                              "evaluation.count=2", "evaluation.games=2", setting});
}

}  // namespace

TEST_CASE("an n-step return follows its own game, and stops at its end or at a random action") {
  const auto check = [](const Replay& replay, double rewards, unsigned later, double weight) {
    const Experience experience = replay.experience(1);
    CHECK(experience.state->front() == 1);
    CHECK(experience.rewards == rewards);
    CHECK(experience.weight == weight);
    if (weight != 0) CHECK(experience.later->front() == later);
  };
  check(ten_steps(10), 1 + 3 / 2.0 + 5 / 4.0, 7, 1 / 8.0);
  check(ten_steps(10, 3), 1 + 3 / 2.0, 0, 0);
  check(ten_steps(10, -1, 5), 1 + 3 / 2.0, 5, 1 / 4.0);
  // The first action may be random: it is the one being valued.
  check(ten_steps(10, 2, 1), 1 + 3 / 2.0 + 5 / 4.0, 7, 1 / 8.0);
}

TEST_CASE("a replay buffer offers only steps that it still holds and whose sequel it knows") {
  const Replay replay = ten_steps(8);
  CHECK(replay.begin() == 2);
  CHECK(replay.end() == 4);
  CHECK(replay.experience(3).later->front() == 9);
}

TEST_CASE("a schedule is constant, straight or exponential") {
  const Json recipe = Json::parse(R"({"constant": 0.2, "straight": {"from": 1, "to": 0.5, "until": 0.5},
                                      "curved": {"from": 0.1, "to": 0.001, "curve": "exponential"}})");
  Fields fields(recipe);
  CHECK(read_schedule(fields, "constant", 0).at(0.7F) == Approx(0.2));
  CHECK(read_schedule(fields, "straight", 0).at(0.25F) == Approx(0.75));
  CHECK(read_schedule(fields, "straight", 0).at(0.9F) == Approx(0.5));
  CHECK(read_schedule(fields, "curved", 0).at(0.5F) == Approx(0.01));
}

TEST_CASE("the mini recipe fills the board from all 624 positions on ten seeds of ten") {
  const std::string seed = "seed=" + std::to_string(GENERATE(range(1, 11)));
  Training training(recipe_with("mini", {seed, "steps=12000", "evaluation.count=1"}));
  CHECK(results(training.current(), 624)["wins"] < 100);
  CHECK(results(finish(training).best(), 624)["wins"] == 624);
}

TEST_CASE("mini-original gets there too") {
  CHECK(results(finished(Training(built_in_recipe("mini-original"))).best(), 624)["wins"] == 624);
}

TEST_CASE("with each refinement, Q-learning still finds mini's exact values") {
  const auto [first, second] = GENERATE(table<std::string_view, std::string_view>({
      {"dueling=false", "target_every=0"},
      {"target_every=200", "double_q=false"},
      {"target_every=200", "double_q=true"},
      {"n_step=3", "discount=0.8"},
      {"loss=huber", "clip_norm=0.1"},
  }));
  CAPTURE(first, second);
  const Training training =
      finished(Training(recipe_with("mini", {first, second, "steps=30000", "evaluation.count=1"})));
  CHECK(mean_distance_from_exact(training.current()) < 0.15);
}

TEST_CASE("the keys recipe soon learns to clear lines") {
  Training training(recipe_with(
      "keys", {"steps=600000", "batch=128", "round_steps=128", "evaluation.count=1", "evaluation.games=1"}));
  CHECK(results(training.current(), 20)["mean_lines"] < 0.5);
  CHECK(results(finish(training).best(), 20)["mean_lines"] > 3);
}

TEST_CASE("every setting of Q-learning changes what is learned") {
  const std::string_view setting = GENERATE(
      "seed=2", "dueling=false", "games=8", "epsilon=0.9", "round_steps=32", "round_updates=2", "batch=8",
      "replay=200", "warm_up=500", "discount=0.1", "discount_per_piece=false", "n_step=1", "target_every=64",
      "double_q=false", "loss=squared", "clip_norm=0.01", "learning_rate.to=0.001", "rewards.altitude=1");
  CAPTURE(setting);
  static const Model usual = finished(Training(short_keys())).current();
  CHECK((finished(Training(short_keys(setting))).current().network != usual.network));
}

TEST_CASE(
    "Q-learning gives the same weights whatever the order of jobs, and when it is stopped and resumed") {
  const Json recipe = GENERATE(
      short_keys(), recipe_with("mini-original", {"steps=600", "evaluation.games=9"}),
      recipe_with("mini", {"steps=2000", "games=200", "round_steps=200", "batch=800", "evaluation.games=9"}));
  const Training unbroken = finished(Training(recipe));
  CHECK((finished_in_fits(recipe).checkpoint() == unbroken.checkpoint()));
}

TEST_CASE("Q-learning learns when its games and batches are split among threads") {
  Training training(recipe_with(
      "mini", {"steps=51200", "games=128", "round_steps=128", "batch=512", "evaluation.count=1"}));
  CHECK(results(finish(training).best(), 624)["wins"] == 624);
}

TEST_CASE("Q-learning goes on from a model at its strength") {
  Training training(recipe_with("keys", {"steps=12288", "learning_rate=1e-5", "evaluation.count=1",
                                         "evaluation.games=1", "evaluation.play.max_lines=10"}),
                    shipped("keys"));
  CHECK(results(training.current(), 10)["wins"] >= 8);
  finish(training);
  CHECK(training.curve().back()["updates"] > 0);
  CHECK(results(training.current(), 10)["wins"] >= 8);
}

TEST_CASE("a mistake in a recipe for Q-learning is refused with the way out") {
  const auto [setting, message] = GENERATE(table<std::string_view, std::string>({
      {"rewards.ilegal=-1", "did you mean \"illegal\"?"},
      {"loss=hubert", "did you mean \"huber\"?"},
      {"games=7", "round_steps must be a multiple of games"},
      {"replay=0", "round_updates times batch"},
      {"replay=5", "at least (n_step + 1) times games"},
      {"double_q=true", "needs a target network"},
      {"epsilon=2", "epsilon must be a number from 0"},
      {"learning_rate.curve=exponential", "cannot be exponential from or to 0"},
      {"encoder=modern-linear", "must be one for mini or keys"},
  }));
  CHECK_THROWS_WITH(Training(recipe_with("mini", {setting, "evaluation.metric=mean_score"})),
                    ContainsSubstring(message));
}
