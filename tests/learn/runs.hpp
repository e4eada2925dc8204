// Short training runs, for tests of any learner.
#pragma once

#include <initializer_list>
#include <string_view>

#include "core/agent/episode.hpp"
#include "core/model/inference.hpp"
#include "trainer/learn/recipe.hpp"
#include "trainer/learn/training.hpp"

namespace afterstate {

inline Json recipe_with(std::string_view name, std::initializer_list<std::string_view> settings) {
  Json recipe = built_in_recipe(name);
  for (const std::string_view setting : settings) override_setting(recipe, setting);
  return recipe;
}

inline const Training& finish(Training& training, const ForEach& for_each = in_order) {
  while (!training.done()) training.advance(Workers(for_each));
  return training;
}

inline Training finished(Training training, const ForEach& for_each = in_order) {
  finish(training, for_each);
  return training;
}

/// The lines cleared in four games.
inline std::int64_t lines_in_fresh_games(const Model& model, PlayOptions options) {
  const Evaluator evaluator = make_evaluator(model.network.value());
  std::int64_t lines = 0;
  for (Seed seed = 1; seed <= 4; ++seed)
    lines += play_out(*start_episode({model, options, seed}), evaluator).totals.lines;
  return lines;
}

/// Stands in for threads, whose jobs may run in any order.
inline void backwards(std::size_t count, const std::function<void(std::size_t)>& job) {
  while (count-- > 0) job(count);
}

/// Runs a recipe from a fresh checkpoint at every step, with its jobs in the opposite order.
inline Training finished_in_fits(const Json& recipe) {
  Training training(recipe);
  while (!training.done()) {
    training = Training::resume(training.checkpoint());
    training.advance(Workers(backwards));
  }
  return training;
}

}  // namespace afterstate
