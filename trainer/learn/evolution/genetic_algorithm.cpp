// The genetic algorithm. The elites go on unchanged. Everyone else is the child of two parents, drawn from
// the fittest in proportion to their fitness, whose genes are swapped and then mutated.
#include <algorithm>
#include <utility>

#include "trainer/learn/evolution/optimiser.hpp"

namespace afterstate {
namespace {

/// A chance for each gene, which climbs from `low` to `high` while progress stalls.
struct Rate {
  float low;
  float high;
};

Rate read_rate(Fields fields) {
  const float low = fields.number("low", {0, 1}, 0.1F);
  const Rate rate{low, fields.number("high", {low, 1}, std::max(low, 0.2F))};
  fields.finish();
  return rate;
}

/// A roulette wheel on which each of the fittest has a slot as wide as its fitness.
class Wheel {
 public:
  Wheel(const Verdict& verdict, std::size_t count) : members_(verdict.ranking.first(count)) {
    double total = 0;
    // The tiny extra width keeps the wheel fair when no one has scored.
    for (const int member : members_) edges_.push_back(total += verdict.fitness[member] + 1e-9);
  }

  int spin(Random& random) const {
    return members_[std::ranges::upper_bound(edges_, random.unit() * edges_.back()) - edges_.begin()];
  }

 private:
  std::span<const int> members_;
  std::vector<double> edges_;
};

class GeneticAlgorithm final : public Optimiser {
 public:
  GeneticAlgorithm(Fields& recipe, int population)
      : elites_(recipe.small_integer("elites", {0, population - 1}, std::min(5, population - 1))),
        breeding_share_(recipe.number("breeding_share", {0, 1}, 0.5F)),
        crossover_(read_rate(recipe.object("crossover"))),
        mutation_(read_rate(recipe.object("mutation"))),
        stall_generations_(recipe.small_integer("stall_generations", {1, 1000000}, 10)),
        redraw_share_(recipe.number("redraw_share", {0, 1}, 0.2F)),
        nudge_(recipe.number("nudge", {0, 100}, 0.1F)) {}

  std::vector<Genome> populate(const Genome& origin, bool trained, int size, Random& random) const override {
    std::vector<Genome> population(size, origin);
    for (Genome& genome : std::span(population).subspan(trained ? 1 : 0)) {
      if (trained) {
        mutate(genome, mutation_.low, random);
      } else {
        for (float& gene : genome) gene = random.between(-1, 1);
      }
    }
    return population;
  }

  Genome breed(std::vector<Genome>& population, const Verdict& verdict, Random& random) const override {
    const float stalled =
        std::min(static_cast<float>(verdict.stale) / static_cast<float>(stall_generations_), 1.0F);
    const float crossover = std::lerp(crossover_.low, crossover_.high, stalled);
    const float mutation = std::lerp(mutation_.low, mutation_.high, stalled);
    const auto breeders = static_cast<std::size_t>(breeding_share_ * static_cast<float>(population.size()));
    const Wheel wheel(verdict, std::max<std::size_t>(breeders, 1));

    std::vector<Genome> next;
    for (const int elite : verdict.ranking.first(elites_)) next.push_back(population[elite]);
    while (next.size() < population.size()) {
      Genome child = population[wheel.spin(random)];
      Genome sibling = population[wheel.spin(random)];
      for (std::size_t gene = 0; gene < child.size(); ++gene) {
        if (random.chance(crossover)) std::swap(child[gene], sibling[gene]);
      }
      for (Genome* genome : {&child, &sibling}) {
        mutate(*genome, mutation, random);
        if (next.size() < population.size()) next.push_back(std::move(*genome));
      }
    }
    return std::exchange(population, std::move(next))[verdict.ranking[0]];
  }

 private:
  void mutate(Genome& genome, float rate, Random& random) const {
    for (float& gene : genome) {
      if (!random.chance(rate)) continue;
      gene = random.chance(redraw_share_) ? random.between(-1, 1) : gene + random.between(-nudge_, nudge_);
    }
  }

  int elites_;
  float breeding_share_;
  Rate crossover_;
  Rate mutation_;
  /// The stale generations after which both rates are at their highest.
  int stall_generations_;
  /// Of the genes that mutate, this share is drawn anew. The rest move by up to `nudge_`.
  float redraw_share_;
  float nudge_;
};

}  // namespace

std::unique_ptr<Optimiser> genetic_algorithm(Fields& recipe, int population) {
  return std::make_unique<GeneticAlgorithm>(recipe, population);
}

}  // namespace afterstate
