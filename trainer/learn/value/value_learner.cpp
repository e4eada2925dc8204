// Value learning: many games are played with the network, and it is fitted to what their afterstates led to.
//
// Work goes in rounds. In each, every game makes one move with a frozen copy of the network, while one more
// job fits the network to the round before. So all cores are busy, and their number changes nothing.
#include <algorithm>
#include <optional>

#include <nlohmann/json.hpp>

#include "core/model/inference.hpp"
#include "trainer/learn/value/value_net.hpp"

namespace afterstate {
namespace {

constexpr int games_per_explorer = 32;
/// The last afterstate of each game in a stretch gets no target, so stretches are long enough to waste
/// little.
constexpr int rounds_per_stretch = 32;

class ValueLearner final : public Learner {
 public:
  ValueLearner(Fields& recipe, const LearnerSetup& setup)
      : seed_(setup.seed),
        total_steps_(setup.steps),
        games_(recipe.small_integer("games", {1, 1 << 20}, 1024)),
        learning_rate_(recipe.number("learning_rate", {0, 1}, 0.001F)),
        net_(setup.encoder, read_net_settings(recipe), setup.start, setup.seed) {
    const Exploration exploration =
        (setup.encoder.game == "classic" ? explore_classic : explore_modern)(recipe, setup);
    output_ = exploration.output;
    for (int first = 0; first < games_; first += games_per_explorer) {
      explorers_.push_back(exploration.make(first, std::min(games_per_explorer, games_ - first), games_));
    }
    gathering_.assign(explorers_.size(), {&setup.encoder, setup.play.height, recipe.flag("mirror", false)});
    gathered_ = gathering_;
  }

  void advance(const Workers& workers) override {
    for (std::size_t i = 0; i < explorers_.size(); ++i)
      explorers_[i]->begin(derive(derive(seed_, steps_), i));
    Evaluator frozen = make_evaluator(net_.network());
    for (int round = 0; round < rounds_per_stretch && steps_ < total_steps_; ++round) {
      Evaluator fitted;
      workers.for_each(explorers_.size() + 1, [&](std::size_t job) {
        if (job > 0) return gather(job - 1, frozen);
        if (round == 0) return;
        fit();
        fitted = make_evaluator(net_.network());
      });
      if (fitted) frozen = std::move(fitted);
      gathered_.swap(gathering_);
      steps_ += games_;
    }
    fit();
  }

  [[nodiscard]] std::int64_t steps() const override { return steps_; }
  [[nodiscard]] Network network() const override { return net_.network(); }
  [[nodiscard]] Output output() const override { return output_; }
  [[nodiscard]] Json report() const override { return {{"error", shortest(error_)}}; }

  [[nodiscard]] Json save() const override {
    Json state{{"steps", steps_}, {"error", error_}, {"net", net_.save()}};
    for (const auto& explorer : explorers_) state["explorers"].push_back(explorer->save());
    return state;
  }

  void restore(Fields state) override {
    steps_ = state.integer("steps", {0, max_count});
    error_ = state.number("error", {0, 1e30F});
    net_.restore(state.object("net"));
    const std::vector<Fields> saved = state.objects("explorers", explorers_.size());
    for (std::size_t i = 0; i < saved.size(); ++i) explorers_[i]->restore(saved[i]);
  }

 private:
  static ValueNetSettings read_net_settings(Fields& recipe) {
    const int lanes = recipe.small_integer("lanes", {lane_block, max_lanes}, 64);
    if (lanes % lane_block != 0) recipe.refuse("lanes", "must be a multiple of 32");
    return {.lanes = lanes,
            .hidden = recipe.integers("hidden", {1, max_layer_width}, max_layers - 1, std::vector{16}),
            .value_scale = recipe.number("value_scale", {1e-3F, 1e6F}, 10),
            .embedding_epsilon = recipe.number("embedding_epsilon", {1e-10F, 1}, 1e-5F),
            .shift = recipe.small_integer("shift", {0, max_shift}, max_shift)};
  }

  [[nodiscard]] float progress() const {
    return std::min(static_cast<float>(steps_) / static_cast<float>(total_steps_), 1.0F);
  }

  void gather(std::size_t explorer, const Evaluator& evaluator) {
    gathering_[explorer].clear();
    explorers_[explorer]->play(evaluator, progress(), gathering_[explorer]);
  }

  /// The learning rate falls in a straight line to zero.
  void fit() { error_ = net_.fit(gathered_, learning_rate_ * (1 - progress())); }

  Seed seed_;
  std::int64_t total_steps_;
  int games_;
  float learning_rate_;
  ValueNet net_;
  Output output_;
  std::vector<std::unique_ptr<Explorer>> explorers_;
  std::vector<Samples> gathering_;
  std::vector<Samples> gathered_;
  std::int64_t steps_ = 0;
  float error_ = 0;
};

std::unique_ptr<Learner> make(Fields& recipe, const LearnerSetup& setup) {
  if (!is_sparse(setup.encoder)) recipe.refuse("encoder", "must be a sparse one for value learning");
  return std::make_unique<ValueLearner>(recipe, setup);
}

}  // namespace

extern const LearnerKind value_learner{
    .name = "value", .step_name = "pieces", .spreads = false, .make = make};

}  // namespace afterstate
