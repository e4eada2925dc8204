// Ways to play and measure mini and keys in tests.
#pragma once

#include <cmath>
#include <vector>

#include <nlohmann/json.hpp>

#include "core/agent/mini_exact.hpp"
#include "core/agent/summary.hpp"
#include "core/model/inference.hpp"

namespace afterstate {

template <class Rules>
std::vector<float> input_of(std::string_view encoder_name, const Rules& game) {
  const Encoder& encoder = find_encoder(encoder_name);
  // Anything that the encoder leaves unwritten shows up.
  std::vector<float> input(encoder.inputs, -99);
  std::get<EncodeState<Rules>>(encoder.encode)(game, input);
  return input;
}

/// Takes an action as a person would: with all values equal, its rank is its number.
inline void press(Episode& episode, const Model& model, int action) {
  episode.answer(std::vector<float>(model.encoder->outputs));
  episode.play(action);
}

/// The summary of the games from seed 1 on.
inline Json results(const Model& model, int games) {
  const Evaluator evaluator = make_evaluator(model.network.value());
  std::vector<Tally> tallies;
  for (Seed seed = 1; std::ssize(tallies) < games; ++seed) {
    tallies.push_back(play_out(*start_episode({model, model.play, seed}), evaluator));
  }
  return summarise(game_of(model), tallies);
}

/// Over every position and column of mini.
inline double mean_distance_from_exact(const Model& model) {
  const Evaluator evaluator = make_evaluator(model.network.value());
  const QTable exact = exact_q_table({}, model.output.discount);
  double sum = 0;
  std::vector<float> values;
  for (Seed seed = 1; seed <= exact.size(); ++seed) {
    evaluator(*start_episode({model, model.play, seed})->question(), values);
    const auto& truth = exact[MiniGame::from_seed(seed).position()];
    for (std::size_t column = 0; column < truth.size(); ++column)
      sum += std::abs(values[column] - truth[column]);
  }
  return sum / static_cast<double>(exact.size() * MiniGame::actions);
}

}  // namespace afterstate
