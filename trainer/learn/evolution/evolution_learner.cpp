// Evolution: every member of a population plays the same games, and an optimiser breeds the next from their
// scores.
//
// Sharing games makes members comparable, but lets them learn those games by heart. So the games change now
// and then, and the model that is kept is chosen on held-out games that no member is scored on.
#include <algorithm>
#include <numeric>

#include <nlohmann/json.hpp>

#include "core/agent/episode.hpp"
#include "core/model/inference.hpp"
#include "trainer/learn/evolution/gene_map.hpp"
#include "trainer/learn/packing.hpp"

namespace afterstate {
namespace {

enum class Method : std::uint8_t { genetic, cross_entropy };
constexpr std::array<std::string_view, 2> method_names{"genetic", "cross-entropy"};

/// The members that one `advance` scores for each worker: enough that few wait long for the last game.
constexpr std::size_t members_per_worker = 50;

/// When the fitness games change. 0 turns a rule off.
struct SeedRotation {
  int every = 0;
  int after_stale = 0;
};

class EvolutionLearner final : public Learner {
 public:
  EvolutionLearner(Fields& recipe, const LearnerSetup& setup)
      : player_{.encoder = &setup.encoder, .play = read_play_options(recipe.object("fitness"), setup.play)},
        games_(recipe.small_integer("fitness_games", {1, 100000}, 1)),
        rotation_{.every = recipe.small_integer("reseed_every", {0, 1000000000}, 0),
                  .after_stale = recipe.small_integer("reseed_after_stale", {0, 1000000000}, 0)},
        seed_(setup.seed),
        total_generations_(setup.steps),
        genes_(recipe, setup) {
    const int size = recipe.small_integer("population", {2, 1000000}, 100);
    const bool genetic = recipe.choice<Method>("method", method_names) == Method::genetic;
    optimiser_ = (genetic ? genetic_algorithm : cross_entropy_method)(recipe, size);

    Random random{derive(seed_, 0)};
    champion_ = setup.start != nullptr ? genes_.genome(*setup.start) : genes_.origin(random);
    if (champion_.size() * size > 1U << 28)
      recipe.refuse("population", "is too large for a network of this size");
    population_ = optimiser_->populate(champion_, setup.start != nullptr, size, random);
    fitness_.resize(size);
  }

  void advance(const Workers& workers) override {
    const std::size_t count = std::min(members_per_worker * workers.count(), population_.size() - scored_);
    const std::vector<Tally> results = workers.play(count * games_, [&](std::size_t job) {
      const Evaluator evaluator = make_evaluator(genes_.network(population_[scored_ + job / games_]));
      const Seed seed = training_seed(derive(seed_, seed_changed_at_), job % games_);
      return play_out(*start_episode({player_, player_.play, seed}), evaluator);
    });
    for (std::size_t job = 0; job < results.size(); ++job) {
      fitness_[scored_ + job / games_] += static_cast<double>(results[job].totals.score) / games_;
      pieces_ += results[job].totals.pieces;
    }
    scored_ += count;
    if (scored_ == population_.size()) next_generation();
  }

  [[nodiscard]] std::int64_t steps() const override { return generation_; }
  [[nodiscard]] Network network() const override { return genes_.network(champion_); }
  [[nodiscard]] Output output() const override { return player_.output; }

  [[nodiscard]] Json report() const override {
    Json report{{"best_fitness", best_fitness_}, {"mean_fitness", mean_fitness_}, {"pieces", pieces_}};
    // When every generation has new games, there is nothing to mark.
    if (rotation_.every != 1) report["seed_changed_at"] = seed_changed_at_;
    return report;
  }

  [[nodiscard]] Json save() const override {
    Json state{{"generation", generation_},
               {"seed_changed_at", seed_changed_at_},
               {"stale", stale_},
               {"scored", scored_},
               {"pieces", pieces_},
               {"fitness", pack(fitness_)},
               {"records", pack(std::array{record_, best_fitness_, mean_fitness_})},
               {"champion", pack(champion_)}};
    for (const Genome& genome : population_) state["population"].push_back({{"genes", pack(genome)}});
    return state;
  }

  void restore(Fields state) override {
    generation_ = state.integer("generation", {0, max_count});
    seed_changed_at_ = state.integer("seed_changed_at", {0, generation_});
    stale_ = state.small_integer("stale", {0, 1000000000});
    scored_ = state.integer("scored", {0, std::ssize(population_) - 1});
    pieces_ = state.integer("pieces", {0, max_count});
    unpack(state, "fitness", fitness_);
    std::array<double, 3> records{};
    unpack(state, "records", records);
    std::tie(record_, best_fitness_, mean_fitness_) = std::tuple_cat(records);
    unpack(state, "champion", champion_);
    std::vector<Fields> members = state.objects("population", population_.size());
    for (std::size_t i = 0; i < members.size(); ++i) unpack(members[i], "genes", population_[i]);
  }

 private:
  void next_generation() {
    std::vector<int> ranking(population_.size());
    std::iota(ranking.begin(), ranking.end(), 0);
    std::ranges::sort(ranking, {}, [&](int member) { return std::pair(-fitness_[member], member); });
    best_fitness_ = fitness_[ranking[0]];
    mean_fitness_ =
        std::accumulate(fitness_.begin(), fitness_.end(), 0.0) / static_cast<double>(fitness_.size());
    stale_ = best_fitness_ > record_ ? 0 : stale_ + 1;
    record_ = std::max(record_, best_fitness_);

    Random random{derive(seed_, ++generation_)};
    const float progress = static_cast<float>(generation_) / static_cast<float>(total_generations_);
    champion_ = optimiser_->breed(population_, {fitness_, ranking, stale_, progress}, random);
    std::ranges::fill(fitness_, 0);
    scored_ = 0;

    if ((rotation_.every > 0 && generation_ - seed_changed_at_ >= rotation_.every) ||
        (rotation_.after_stale > 0 && stale_ >= rotation_.after_stale)) {
      seed_changed_at_ = generation_;
      record_ = -1;
      stale_ = 0;
    }
  }

  /// What every member has in common, with the options of the fitness games.
  Model player_;
  int games_;
  SeedRotation rotation_;
  Seed seed_;
  std::int64_t total_generations_;
  GeneMap genes_;
  std::unique_ptr<Optimiser> optimiser_;

  std::vector<Genome> population_;
  std::vector<double> fitness_;
  /// The members of this generation that have played.
  std::size_t scored_ = 0;
  Genome champion_;
  std::int64_t generation_ = 0;
  std::int64_t seed_changed_at_ = 0;
  /// The best fitness on the present games, and the generations since it was set.
  double record_ = -1;
  int stale_ = 0;
  /// Of the last whole generation.
  double best_fitness_ = 0;
  double mean_fitness_ = 0;
  std::int64_t pieces_ = 0;
};

std::unique_ptr<Learner> make(Fields& recipe, const LearnerSetup& setup) {
  if (setup.encoder.meaning != Meaning::score)
    recipe.refuse("encoder", "must be one that scores placements, such as modern-linear");
  return std::make_unique<EvolutionLearner>(recipe, setup);
}

}  // namespace

extern const LearnerKind evolution_learner{
    .name = "evolution", .step_name = "generations", .spreads = true, .make = make};

}  // namespace afterstate
