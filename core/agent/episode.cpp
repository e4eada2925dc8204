#include "core/agent/episode.hpp"

#include <array>

namespace afterstate {

// Each is defined beside its episode.
extern const GameKind mini_game;
extern const GameKind keys_game;
extern const GameKind modern_game;
extern const GameKind classic_game;

const GameKind& game_of(const Model& model) {
  static constexpr std::array table{
      &mini_game,
      &keys_game,
      &modern_game,
      &classic_game,
  };
  return choose_entry("game", model.encoder->game, table);
}

void think(Episode& episode, const Evaluator& evaluator, std::vector<float>& outputs) {
  while (const Inputs* inputs = episode.question()) {
    evaluator(*inputs, outputs);
    episode.answer(outputs);
  }
}

Tally play_out(Episode& episode, const Evaluator& evaluator) {
  std::vector<float> outputs;
  while (!episode.over()) {
    think(episode, evaluator, outputs);
    episode.play(0);
  }
  return episode.tally();
}

}  // namespace afterstate
