#include "core/agent/opponent.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "core/model/inference.hpp"
#include "tests/core/models.hpp"

using namespace afterstate;

namespace {

constexpr int games = 8;

int wins(const Skill& first, const Skill& second) {
  const Model& model = shipped("versus");
  const Evaluator evaluator = make_evaluator(model.network.value());
  int won = 0;
  for (Seed seed = 0; seed < games; ++seed)
    won += spar(model, evaluator, {first, second}, seed).winner() == 0 ? 1 : 0;
  return won;
}

}  // namespace

TEST_CASE("each level beats the one below in three timed games of four") {
  const std::size_t level = GENERATE(1, 2, 3, 4);
  CAPTURE(skills[level].name);
  CHECK(4 * wins(skills[level], skills[level - 1]) >= 3 * games);
}

TEST_CASE("a slow player who misplaces every fourth piece beats the first level") {
  const Skill novice{"Novice", 900, 0, 1, 0.25F};
  CHECK(4 * wins(novice, skills[0]) >= 3 * games);
}
