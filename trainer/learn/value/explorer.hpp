// The part of value learning that knows a game: it plays, and says what each afterstate turned out to be
// worth.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "trainer/learn/learner.hpp"
#include "trainer/learn/value/mirror.hpp"

namespace afterstate {

/// Encoded afterstates, and for each the value that the network should move towards.
struct Samples {
  const Encoder* encoder = nullptr;
  /// The rows that the game is played in.
  int height = 0;
  /// Whether each afterstate's mirror image is added with it.
  bool mirror = false;
  Inputs inputs;
  std::vector<float> targets;

  void clear() {
    inputs.reset(encoder->inputs);
    targets.clear();
  }

  void add(const Afterstate& state, float target) {
    // A value belongs to the afterstate alone, so its encoder never looks at the parent's cells.
    const auto encode = std::get<EncodeAfterstates>(encoder->encode);
    encode({state.board, height}, {&state, 1}, inputs);
    if (mirror) encode({state.board, height}, std::array{mirrored(state)}, inputs);
    targets.resize(inputs.rows(), target);
  }
};

/// A handful of games that one thread plays in turn.
class Explorer {
 public:
  virtual ~Explorer() = default;

  /// Starts a stretch of play from the saved boards, with all chance drawn from `seed`.
  virtual void begin(Seed seed) = 0;

  /// Makes a move in each game and adds what it learned. `progress` is the share of the run that is done.
  virtual void play(const Evaluator& evaluator, float progress, Samples& samples) = 0;

  /// The boards, which are all that one stretch passes to the next.
  [[nodiscard]] virtual Json save() const = 0;
  virtual void restore(Fields state) = 0;
};

/// What a game's settings in a recipe come to.
struct Exploration {
  Output output;
  /// Makes the explorer of `count` games, from number `first` out of `total`.
  std::function<std::unique_ptr<Explorer>(int first, int count, int total)> make;
};

Exploration explore_modern(Fields& recipe, const LearnerSetup& setup);
Exploration explore_classic(Fields& recipe, const LearnerSetup& setup);

}  // namespace afterstate
