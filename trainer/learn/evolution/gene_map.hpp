#pragma once

#include "trainer/learn/evolution/optimiser.hpp"
#include "trainer/learn/learner.hpp"

namespace afterstate {

/// How a genome's genes become a network's weights and biases.
///
/// Plainly, each gene is one of them. A `conditioned` map makes the same networks easier to find: it scales
/// each layer so that genes near 1 neither starve nor saturate a sigmoid, and moves each bias to cancel the
/// sigmoids' resting output of a half, so that changing a weight does not also shift its unit.
class GeneMap {
 public:
  GeneMap(Fields& recipe, const LearnerSetup& setup);

  [[nodiscard]] Network network(const Genome& genome) const;
  [[nodiscard]] Genome genome(const Network& network) const;

  /// Where a search from nothing starts: a network that heeds no input yet, but would pass one on.
  [[nodiscard]] Genome origin(Random& random) const;

 private:
  /// What a gene is multiplied by to give this weight of this layer.
  [[nodiscard]] float scale(std::size_t layer, std::size_t weight) const;
  /// Adds `sign` times what the layer's inputs contribute at rest to its biases.
  void shift_biases(std::size_t number, Layer& layer, float sign) const;
  /// A bias would add the same to every placement, so a linear model has no gene for one.
  [[nodiscard]] bool has_biases() const { return shape_.size() > 1; }

  /// The layers, without their numbers.
  std::vector<Layer> shape_;
  bool conditioned_;
  std::vector<float> input_scales_;
};

}  // namespace afterstate
