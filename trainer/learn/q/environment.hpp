// All that Q-learning knows of a game: how it starts, what the network sees, and what an action does.
#pragma once

#include <memory>
#include <optional>
#include <span>

#include "core/game/snapshot.hpp"
#include "trainer/learn/learner.hpp"

namespace afterstate {

struct Response {
  float reward = 0;
  /// Whether a piece came to rest.
  bool placed = false;
  /// Nothing if the game is over.
  std::optional<Snapshot> next;
};

class Environment {
 public:
  virtual ~Environment() = default;

  [[nodiscard]] virtual Snapshot start(Random& random) const = 0;
  /// Writes the network's input.
  virtual void observe(const Snapshot& state, std::span<float> input) const = 0;
  [[nodiscard]] virtual Response act(const Snapshot& state, int action) const = 0;
};

/// The game of the setup's encoder. Reads the recipe's `rewards`, and for mini its `random_starts`.
std::unique_ptr<Environment> make_environment(Fields& recipe, const LearnerSetup& setup);

}  // namespace afterstate
