// What every learning method looks like from outside. A learner knows nothing of files, clocks or terminals,
// so the page can run it too, and its results depend only on its recipe: not on threads, nor on being
// restored.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include "core/model/model.hpp"
#include "trainer/learn/workers.hpp"

namespace afterstate {

class Learner {
 public:
  virtual ~Learner() = default;

  /// Learns a little more: about a fraction of a second's work, which may be less than one step.
  virtual void advance(const Workers& workers) = 0;
  [[nodiscard]] virtual std::int64_t steps() const = 0;

  /// The model as it stands.
  [[nodiscard]] virtual Network network() const = 0;
  [[nodiscard]] virtual Output output() const = 0;

  /// An object of the learner's own figures for the learning curve, such as the latest loss.
  [[nodiscard]] virtual Json report() const = 0;

  /// Everything that `advance` depends on beyond the recipe. See packing.hpp for large arrays.
  [[nodiscard]] virtual Json save() const = 0;
  virtual void restore(Fields state) = 0;
};

struct LearnerSetup {
  const Encoder& encoder;
  PlayOptions play;
  Seed seed = 0;
  /// The length of the whole run, for schedules.
  std::int64_t steps = 0;
  /// A network to go on from, which then also sets the shape. Null to start afresh.
  const Network* start = nullptr;
};

struct LearnerKind {
  std::string_view name;
  /// What a step is, in the plural.
  std::string_view step_name;
  /// Whether nearly all of its work is in `Workers::play`, and so can be spread over machines.
  bool spreads;
  /// Reads its own settings from the top level of a recipe.
  std::unique_ptr<Learner> (*make)(Fields& recipe, const LearnerSetup& setup);
};

const LearnerKind& find_learner(std::string_view name);

}  // namespace afterstate
