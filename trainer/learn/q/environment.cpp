#include "trainer/learn/q/environment.hpp"

#include <utility>

#include "core/agent/q_rewards.hpp"

namespace afterstate {
namespace {

bool places_piece(const MiniMove& move) { return move.legal; }
bool places_piece(const std::optional<KeysLock>& lock) { return lock.has_value(); }

template <class Rules, class RewardTable>
class GameEnvironment final : public Environment {
 public:
  using NewGame = std::function<Rules(Random&)>;

  GameEnvironment(Fields& recipe, const Encoder& encoder, NewGame new_game)
      : encode_(std::get<EncodeState<Rules>>(encoder.encode)),
        rewards_(RewardTable::read(recipe.object("rewards"))),
        new_game_(std::move(new_game)) {}

  [[nodiscard]] Snapshot start(Random& random) const override { return new_game_(random).snapshot(); }

  void observe(const Snapshot& state, std::span<float> input) const override {
    encode_(Rules::from_snapshot(state), input);
  }

  [[nodiscard]] Response act(const Snapshot& state, int action) const override {
    Rules game = Rules::from_snapshot(state);
    const auto move = game.play(action);
    return {.reward = rewards_.of(move),
            .placed = places_piece(move),
            .next = game.over() ? std::nullopt : std::optional(game.snapshot())};
  }

 private:
  EncodeState<Rules> encode_;
  RewardTable rewards_;
  NewGame new_game_;
};

}  // namespace

std::unique_ptr<Environment> make_environment(Fields& recipe, const LearnerSetup& setup) {
  if (setup.encoder.game == "mini") {
    const float random_starts = recipe.number("random_starts", {0, 1}, 0);
    return std::make_unique<GameEnvironment<MiniGame, MiniRewards>>(
        recipe, setup.encoder, [=](Random& random) {
          return random.chance(random_starts) ? MiniGame::from_seed(random.next()) : MiniGame();
        });
  }
  if (setup.encoder.game != "keys") recipe.refuse("encoder", "must be one for mini or keys in Q-learning");
  return std::make_unique<GameEnvironment<KeysGame, KeysRewards>>(
      recipe, setup.encoder, [seed = setup.seed, lines = setup.play.max_lines](Random& random) {
        return KeysGame(training_seed(seed, random.next()), lines);
      });
}

}  // namespace afterstate
