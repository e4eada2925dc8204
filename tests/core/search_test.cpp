#include "core/agent/search.hpp"

#include <cmath>
#include <limits>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators_range.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "core/game/game.hpp"
#include "core/game/motion.hpp"
#include "core/model/inference.hpp"
#include "tests/core/boards.hpp"
#include "tests/core/models.hpp"

using namespace afterstate;
using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::WithinAbs;

namespace {

struct Agent {
  const Model& model = shipped("versus");
  Evaluator evaluator = make_evaluator(model.network.value());
  Search search{*model.encoder, model.output};

  std::vector<Choice> choices(const Position& position, SearchLimits limits) {
    search.start(position, limits);
    search.finish(evaluator);
    return search.choices();
  }
};

/// The position after a placement, worked out by the game and cut down to the pieces that were known.
Position after(const Position& position, Placement placement, float& earned, const Rewards& rewards) {
  Game game(position, 1, Scoring::plain);
  const bool takes_two = !position.hold && placement.piece != position.queue[0];
  const Outcome outcome = game.play(placement);
  earned = reward(rewards, outcome.clear, outcome.sent);
  Position next = game.position();
  next.queue.resize(position.queue.size() - (takes_two ? 2 : 1));
  next.bag = position.bag;
  return next;
}

}  // namespace

TEST_CASE("a beam with room for everything finds each placement's best line") {
  Agent agent;
  Random random{static_cast<Seed>(GENERATE(1, 2))};
  const Position position{.board = ragged(random, 6),
                          .queue = parse_pieces("TI"),
                          .hold = random.chance(0.5F) ? Piece::s : Piece::l,
                          .bag = 0b0110010};
  for (const Choice& choice : agent.choices(position, {.width = 500})) {
    float earned = 0;
    const Position next = after(position, choice.placement, earned, agent.model.output.rewards);
    const float best_reply = agent.choices(next, {})[0].value;
    REQUIRE_THAT(choice.value, WithinAbs(earned + agent.model.output.discount * best_reply, 1e-3));
  }
}

TEST_CASE("choices are ranked, legal, the same for any batch size, and their plans can be played") {
  Agent agent;
  Game game(GENERATE(1, 2));
  for (int move = 0; move < 8; ++move) {
    const std::vector<Choice> in_one_batch =
        agent.choices(game.position(), {.width = 6, .batch_rows = 100'000});
    const std::vector<Choice> choices = agent.choices(game.position(), {.width = 6, .batch_rows = 1});
    REQUIRE(std::ranges::equal(choices, in_one_batch, {}, &Choice::placement, &Choice::placement));
    REQUIRE(std::ranges::is_sorted(choices, std::greater{}, &Choice::value));
    REQUIRE(choices[0].depth == (game.position().hold ? 6 : 5));
    for (const Choice& choice : {choices.front(), choices[3], choices.back()}) {
      Game imagined = game;
      for (const Placement step : agent.search.plan(choice)) {
        REQUIRE(imagined.allows(step));
        imagined.play(step);
      }
    }
    game.play(choices[0].placement);
  }
}

TEST_CASE("a piece that came from the hold is not held again") {
  Agent agent;
  const Position position{.queue = parse_pieces("ST"), .hold = Piece::i, .hold_used = true};
  for (const Choice& choice : agent.choices(position, {.width = 4}))
    CHECK(choice.placement.piece == Piece::s);
}

TEST_CASE("a lone piece with an empty hold is simply played") {
  CHECK(Agent().choices({.queue = {Piece::o}}, {.width = 4}).size() == 9);
}

TEST_CASE("on a stack up to the spawn rows the agent never dies if any placement survives") {
  Agent agent;
  Random random{static_cast<Seed>(GENERATE(range(1, 4)))};
  int close_calls = 0;
  for (int trial = 0; trial < 40; ++trial) {
    Position position = Game(random.next()).position();
    position.board = ragged(random, 3);
    position.board.raise(15 + random.below(5), random.below(board_width));
    position.pending = random.below(3);
    if (random.chance(0.5F)) position.hold = Piece::z;
    const Game game(position, 1, Scoring::plain);
    const std::vector<Choice> choices = agent.choices(position, {.width = 2});
    REQUIRE(choices.empty() == game.lost());

    const auto survives = [&](const Choice& choice) {
      Game imagined = game;
      imagined.play(choice.placement);
      return !imagined.lost();
    };
    if (std::ranges::none_of(choices, survives)) continue;
    CAPTURE(position.board, position.pending);
    REQUIRE(survives(choices[0]));
    close_calls += std::ranges::all_of(choices, survives) ? 0 : 1;
  }
  CHECK(close_calls > 5);
}

TEST_CASE("answers that are not finite, or too few, are refused") {
  Agent agent;
  agent.search.start(Game(1).position(), {});
  std::vector<float> values(agent.search.question()->rows(), std::numeric_limits<float>::quiet_NaN());
  CHECK_THROWS_WITH(agent.search.answer(values), ContainsSubstring("not a finite number"));
  CHECK_THROWS_WITH(agent.search.answer(std::vector{1.0F}), ContainsSubstring("returned 1 values"));
}

TEST_CASE("only the rows of an attack that cancel nothing are paid as sent") {
  const int pending = GENERATE(0, 3, 6);
  Search search(find_encoder("modern-sparse"),
                {.meaning = Meaning::value, .rewards = {.attack = 1, .sent = 10}});
  search.start({.board = drawn({"#.........", "#########.", "#########.", "#########.", "#########."}),
                .queue = {Piece::i},
                .pending = pending},
               {});
  search.finish([](const Inputs& inputs, std::vector<float>& values) { values.assign(inputs.rows(), 0); });
  CHECK(search.choice(0).value == static_cast<float>(4 + 10 * std::max(4 - pending, 0)));
}
