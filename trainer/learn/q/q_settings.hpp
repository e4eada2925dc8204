// The settings of Q-learning, each under its own name in a recipe. The defaults give the method at its
// plainest; every refinement is a setting to turn on.
#pragma once

#include <cstdint>
#include <vector>

#include "trainer/learn/q/schedule.hpp"

namespace afterstate {

enum class Loss : std::uint8_t {
  squared,
  /// Squared up to an error of 1 and straight beyond, so that no one surprise pulls too hard.
  huber,
};

struct QSettings {
  /// The widths of the network's hidden layers.
  std::vector<int> hidden{64, 64};
  /// Whether the network learns a position's value apart from each action's advantage (Wang et al., 2016).
  bool dueling = false;

  /// How many games are played side by side.
  int games = 1;
  /// The chance of a random action in place of the best one.
  Schedule epsilon;
  /// A round plays this many steps, over all games, and then updates the network.
  int round_steps = 32;
  int round_updates = 1;
  /// The steps that each update learns from.
  int batch = 32;
  /// How many of the latest steps are kept to draw batches from (Mnih et al., 2015). With 0, each step is
  /// learned from once, in order.
  int replay = 0;
  /// The steps played before the first update. A new network plays them at random.
  int warm_up = 0;

  /// What a reward is worth for each step that it lies ahead.
  float discount = 0.99F;
  /// Whether only the steps that place a piece count as lying between. A fall then takes no time, so a
  /// placement is worth the same from any height.
  bool discount_per_piece = false;
  /// How many real rewards a target adds up before it trusts the network for the rest.
  int n_step = 1;
  /// Targets come from a copy of the network that is renewed after this many steps, so that they hold still
  /// while it chases them. With 0, they come from the network itself.
  int target_every = 0;
  /// Whether the network picks the next action and the copy values it, so that neither believes its own
  /// lucky errors (van Hasselt et al., 2016).
  bool double_q = false;

  Loss loss = Loss::squared;
  /// A gradient longer than this is shortened to it. 0 is no limit.
  float clip_norm = 0;
  /// Adam's step size.
  Schedule learning_rate;
};

QSettings read_q_settings(Fields& recipe);

}  // namespace afterstate
