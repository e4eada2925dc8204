// The noisy cross-entropy method (Szita and Lőrincz, 2006). Each generation is drawn from a normal
// distribution with the mean and spread, gene by gene, of the last one's elites. Extra noise stops the spread
// from collapsing before the mean has arrived, and fades to nothing over the run.
#include <algorithm>

#include "trainer/learn/evolution/optimiser.hpp"

namespace afterstate {
namespace {

void draw(std::vector<Genome>& population, const Genome& mean, const Genome& spread, Random& random) {
  for (Genome& genome : population) {
    for (std::size_t gene = 0; gene < mean.size(); ++gene)
      genome[gene] = mean[gene] + spread[gene] * normal(random);
  }
}

class CrossEntropyMethod final : public Optimiser {
 public:
  CrossEntropyMethod(Fields& recipe, int population)
      : elites_(recipe.small_integer("elites", {1, population}, std::max(population / 10, 1))),
        spread_(recipe.number("spread", {0, 1000}, 1)),
        noise_(recipe.number("noise", {0, 1000}, 0.1F)) {}

  std::vector<Genome> populate(const Genome& origin, bool trained, int size, Random& random) const override {
    std::vector<Genome> population(size, origin);
    draw(population, origin, Genome(origin.size(), trained ? noise_ : spread_), random);
    return population;
  }

  Genome breed(std::vector<Genome>& population, const Verdict& verdict, Random& random) const override {
    const auto elites = verdict.ranking.first(elites_);
    const auto count = static_cast<float>(elites_);
    Genome mean(population[0].size());
    Genome spread(mean.size());
    for (std::size_t gene = 0; gene < mean.size(); ++gene) {
      for (const int elite : elites) mean[gene] += population[elite][gene] / count;
      float variance = noise_ * noise_ * (1 - verdict.progress);
      for (const int elite : elites) {
        const float offset = population[elite][gene] - mean[gene];
        variance += offset * offset / count;
      }
      spread[gene] = std::sqrt(variance);
    }
    draw(population, mean, spread, random);
    return mean;
  }

 private:
  int elites_;
  /// Standard deviations: of the first generation, and of the extra noise at its start.
  float spread_;
  float noise_;
};

}  // namespace

std::unique_ptr<Optimiser> cross_entropy_method(Fields& recipe, int population) {
  return std::make_unique<CrossEntropyMethod>(recipe, population);
}

}  // namespace afterstate
