// Search by trial alone: propose a population, hear how each member did, and propose a better one.
#pragma once

#include <cmath>
#include <memory>
#include <numbers>
#include <span>
#include <vector>

#include "core/game/random.hpp"
#include "core/model/fields.hpp"

namespace afterstate {

using Genome = std::vector<float>;

/// How a generation did.
struct Verdict {
  /// By member. Never negative.
  std::span<const double> fitness;
  /// The members, fittest first.
  std::span<const int> ranking;
  /// The generations since the best fitness last rose.
  int stale = 0;
  /// The share of the run that is done.
  float progress = 0;
};

class Optimiser {
 public:
  virtual ~Optimiser() = default;

  /// The first generation, around `origin`. `trained` says that it is worth keeping.
  virtual std::vector<Genome> populate(const Genome& origin, bool trained, int size,
                                       Random& random) const = 0;

  /// Replaces the population with the next generation. Returns the best guess so far.
  virtual Genome breed(std::vector<Genome>& population, const Verdict& verdict, Random& random) const = 0;
};

/// Each reads its own settings from the top level of a recipe.
std::unique_ptr<Optimiser> genetic_algorithm(Fields& recipe, int population);
std::unique_ptr<Optimiser> cross_entropy_method(Fields& recipe, int population);

/// A draw from the standard normal distribution, by the method of Box and Muller.
inline float normal(Random& random) {
  const float radius = std::sqrt(-2 * std::log(1 - random.unit()));
  return radius * std::cos(2 * std::numbers::pi_v<float> * random.unit());
}

}  // namespace afterstate
