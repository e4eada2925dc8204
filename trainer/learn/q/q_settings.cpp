#include "trainer/learn/q/q_settings.hpp"

#include <array>
#include <string>

#include "core/model/network.hpp"

namespace afterstate {
namespace {

constexpr std::array<std::string_view, 2> loss_names{"squared", "huber"};
constexpr int max_batch = 1 << 16;
constexpr int max_steps = 50'000'000;

/// Refuses settings that are each in range but make no sense together.
void check(const QSettings& settings, const Fields& recipe) {
  if (settings.round_steps % settings.games != 0) {
    recipe.refuse("round_steps", "must be a multiple of games, which is " + std::to_string(settings.games));
  }
  if (settings.replay == 0 && std::int64_t{settings.round_updates} * settings.batch != settings.round_steps) {
    recipe.refuse("round_steps", "must be round_updates times batch when there is no replay");
  }
  const int least_replay = (settings.n_step + 1) * settings.games;
  if (settings.replay != 0 && settings.replay < least_replay) {
    recipe.refuse("replay",
                  "must be 0, or at least (n_step + 1) times games: " + std::to_string(least_replay));
  }
  if (settings.double_q && settings.target_every == 0) {
    recipe.refuse("double_q", "needs a target network; set target_every above 0");
  }
}

}  // namespace

QSettings read_q_settings(Fields& recipe) {
  const QSettings usual;
  QSettings settings{
      .hidden = recipe.integers("hidden", {1, max_layer_width}, max_layers - 1, usual.hidden),
      .dueling = recipe.flag("dueling", usual.dueling),
      .games = recipe.small_integer("games", {1, max_batch}, usual.games),
      .epsilon = read_schedule(recipe, "epsilon", 0.1F),
      .round_steps = recipe.small_integer("round_steps", {1, max_batch}, usual.round_steps),
      .round_updates = recipe.small_integer("round_updates", {1, max_batch}, usual.round_updates),
      .batch = recipe.small_integer("batch", {1, max_batch}, usual.batch),
      .replay = recipe.small_integer("replay", {0, max_steps}, usual.replay),
      .warm_up = recipe.small_integer("warm_up", {0, max_steps}, usual.warm_up),
      .discount = recipe.number("discount", {0, 1}, usual.discount),
      .discount_per_piece = recipe.flag("discount_per_piece", usual.discount_per_piece),
      .n_step = recipe.small_integer("n_step", {1, 100}, usual.n_step),
      .target_every = recipe.small_integer("target_every", {0, max_steps}, usual.target_every),
      .double_q = recipe.flag("double_q", usual.double_q),
      .loss = recipe.choice<Loss>("loss", loss_names, usual.loss),
      .clip_norm = recipe.number("clip_norm", {0, 1e6F}, usual.clip_norm),
      .learning_rate = read_schedule(recipe, "learning_rate", 0.001F)};
  check(settings, recipe);
  return settings;
}

}  // namespace afterstate
