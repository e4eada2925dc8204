// Q-learning. Q(s, a) is the discounted sum of the rewards that follow action a in state s, if play is the
// best from then on. Those values, and no others, satisfy Bellman's equation:
//
//     Q(s, a) = reward + discount * max Q(s', a')
//
// So the learner takes turns at two things. It plays, mostly by the network's present values, and remembers
// what happened. Then it recalls some steps, works out the right side of the equation for each, and nudges
// the network's left side towards it. q_settings.hpp explains each refinement.
#include <algorithm>
#include <cmath>
#include <optional>

#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "trainer/learn/adam.hpp"
#include "trainer/learn/packing.hpp"
#include "trainer/learn/q/environment.hpp"
#include "trainer/learn/q/q_network.hpp"
#include "trainer/learn/q/q_settings.hpp"
#include "trainer/learn/q/replay.hpp"
#include "trainer/learn/q/shard.hpp"

namespace afterstate {
namespace {

/// The action with the highest value in one sample's column.
int best_action(const Matrix& q, Eigen::Index sample) {
  int action = 0;
  q.col(sample).maxCoeff(&action);
  return action;
}

/// With no replay, there is room for one round's steps and for what followed them.
int replay_capacity(const QSettings& settings) {
  return settings.replay > 0 ? settings.replay : settings.round_steps + settings.n_step * settings.games;
}

class QLearner final : public Learner {
 public:
  QLearner(Fields& recipe, const LearnerSetup& setup)
      : environment_(make_environment(recipe, setup)),
        settings_(read_q_settings(recipe)),
        actions_(setup.encoder.outputs),
        total_steps_(setup.steps),
        random_steps_(setup.start == nullptr ? settings_.warm_up : 0),
        random_{setup.seed},
        network_(setup.start != nullptr
                     ? setup.start->layers
                     : random_layers(setup.encoder.inputs, settings_.hidden, actions_, random_),
                 settings_.dueling),
        target_(network_.layers(), settings_.dueling),
        optimiser_(network_.parameters().size()),
        replay_(replay_capacity(settings_), settings_.games, settings_.n_step),
        games_(settings_.games),
        shards_(std::max(play_shards(), update_shards()),
                {network_, target_, std::vector<float>(setup.encoder.inputs)}) {
    target_.parameters() = network_.parameters();
    for (Snapshot& game : games_) game = environment_->start(random_);
  }

  void advance(const Workers& workers) override {
    const std::int64_t end = std::min(steps_ + steps_at_a_time(), total_steps_);
    do {
      const std::int64_t before = steps_;
      while (steps_ < before + settings_.round_steps) play(workers);
      if (steps_ >= settings_.warm_up) learn(workers);
      const int every = settings_.target_every;
      if (every > 0 && steps_ / every > before / every) target_.parameters() = network_.parameters();
    } while (steps_ < end);
  }

  [[nodiscard]] std::int64_t steps() const override { return steps_; }
  [[nodiscard]] Network network() const override { return {.layers = network_.layers()}; }
  [[nodiscard]] Output output() const override {
    return {.meaning = Meaning::q, .discount = settings_.discount};
  }

  [[nodiscard]] Json report() const override {
    return {{"error", shortest(error_)},
            {"epsilon", shortest(settings_.epsilon.at(progress()))},
            {"updates", updates_}};
  }

  [[nodiscard]] Json save() const override {
    Json state{{"steps", steps_},
               {"updates", updates_},
               {"error", error_},
               {"random", pack(std::span(&random_.state, 1))},
               {"games", pack(games_)},
               {"network", pack(network_.parameters())},
               {"target", pack(target_.parameters())},
               {"optimiser", optimiser_.save()}};
    state["replay"] = replay_.save();
    return state;
  }

  void restore(Fields state) override {
    steps_ = state.integer("steps", {0, max_count});
    updates_ = state.integer("updates", {0, max_count});
    error_ = state.number("error", {0, largest_error});
    std::span random(&random_.state, 1);
    unpack(state, "random", random);
    unpack(state, "games", games_);
    unpack(state, "network", network_.parameters());
    unpack(state, "target", target_.parameters());
    optimiser_.restore(state.object("optimiser"));
    replay_.restore(state.object("replay"), actions_);
  }

 private:
  static constexpr float largest_error = 1e15F;

  /// One game's part in a step.
  struct Turn {
    const Snapshot* state = nullptr;
    /// What chance has chosen in place of the network, if anything.
    std::optional<int> random_action;
    int best_action = 0;
    Response response;
  };

  /// Takes one step in every game: the best action, or with chance epsilon a random one.
  void play(const Workers& workers) {
    const float epsilon = steps_ < random_steps_ ? 1 : settings_.epsilon.at(progress());
    std::vector<Turn> turns(games_.size());
    for (std::size_t i = 0; i < turns.size(); ++i) {
      turns[i].state = &games_[i];
      if (random_.chance(epsilon)) turns[i].random_action = random_.below(actions_);
    }

    in_shards(workers, shards_, play_shards(), turns, [&](Shard& shard, std::span<Turn> part) {
      shard.observe(*environment_, part, [](const Turn& turn) { return *turn.state; });
      const Matrix q = shard.network.forward(shard.inputs);
      for (Eigen::Index i = 0; Turn& turn : part) {
        turn.best_action = best_action(q, i++);
        turn.response = environment_->act(*turn.state, turn.random_action.value_or(turn.best_action));
      }
    });

    for (std::size_t i = 0; i < turns.size(); ++i) {
      const Response& response = turns[i].response;
      const int action = turns[i].random_action.value_or(turns[i].best_action);
      replay_.add({.state = games_[i],
                   .reward = response.reward,
                   .discount = discount_after(response),
                   .action = static_cast<std::uint8_t>(action),
                   .explored = action != turns[i].best_action});
      games_[i] = response.next ? *response.next : environment_->start(random_);
    }
    steps_ += settings_.games;
  }

  [[nodiscard]] float discount_after(const Response& response) const {
    if (!response.next) return 0;
    return settings_.discount_per_piece && !response.placed ? 1 : settings_.discount;
  }

  /// Makes a round's updates: from steps drawn at random or, with no replay, from the newest in order.
  void learn(const Workers& workers) {
    const auto known = static_cast<int>(replay_.end() - replay_.begin());
    if (known == 0) return;
    std::vector<std::int64_t> batch(settings_.batch);
    int in_order = 0;
    for (int i = 0; i < settings_.round_updates; ++i) {
      for (std::int64_t& step : batch)
        step = replay_.begin() + (settings_.replay > 0 ? random_.below(known) : in_order++ % known);
      in_shards(workers, shards_, update_shards(), batch, [&](Shard& shard, std::span<std::int64_t> part) {
        std::vector<Experience> recalled(part.size());
        std::ranges::transform(part, recalled.begin(),
                               [&](std::int64_t step) { return replay_.experience(step); });
        find_gradients(shard, recalled);
      });
      update();
    }
  }

  /// The right side of Bellman's equation for each experience.
  Eigen::VectorXf targets(Shard& shard, std::span<const Experience> batch) const {
    shard.observe(*environment_, batch, [](const Experience& experience) { return *experience.later; });
    const Matrix later_q = (settings_.target_every > 0 ? shard.target : shard.network).forward(shard.inputs);
    const Matrix choosing_q = settings_.double_q ? shard.network.forward(shard.inputs) : later_q;

    Eigen::VectorXf targets(batch.size());
    for (int i = 0; i < targets.size(); ++i) {
      targets[i] = batch[i].rewards + batch[i].weight * later_q(best_action(choosing_q, i), i);
    }
    return targets;
  }

  /// This part's share of the gradient of the mean loss between the batch's Q-values and their targets.
  void find_gradients(Shard& shard, std::span<const Experience> batch) const {
    const Eigen::VectorXf wanted = targets(shard, batch);
    shard.observe(*environment_, batch, [](const Experience& experience) { return *experience.state; });
    const Matrix q = shard.network.forward(shard.inputs);

    // Only the action that was taken has a target, so the others' errors are zero.
    Matrix errors = Matrix::Zero(actions_, q.cols());
    for (int i = 0; i < q.cols(); ++i) errors(batch[i].action, i) = q(batch[i].action, i) - wanted[i];
    shard.error = errors.cwiseAbs().sum();

    // The slope of half the squared error is the error itself. Huber's loss has the same slope, up to 1.
    if (settings_.loss == Loss::huber) errors = errors.cwiseMax(-1.0F).cwiseMin(1.0F);
    shard.network.backward(shard.inputs, errors / static_cast<float>(settings_.batch));
  }

  /// One step of gradient descent.
  void update() {
    Eigen::VectorXf& gradients = shards_[0].network.gradients();
    float error = shards_[0].error;
    for (Shard& shard : std::span(shards_).subspan(1, update_shards() - 1)) {
      gradients += shard.network.gradients();
      error += shard.error;
    }
    track(error / static_cast<float>(settings_.batch));
    if (settings_.clip_norm > 0) {
      const float norm = gradients.norm();
      if (norm > settings_.clip_norm) gradients *= settings_.clip_norm / norm;
    }
    optimiser_.step(network_.parameters(), gradients, settings_.learning_rate.at(progress()));
  }

  [[nodiscard]] int play_shards() const { return shards_for(settings_.games, least_games_a_shard); }
  [[nodiscard]] int update_shards() const { return shards_for(settings_.batch, least_samples_a_shard); }

  /// Keeps a running mean of the error over about the last hundred updates.
  void track(float error) {
    if (std::isnan(error) || error > largest_error) {
      throw Error("the Q-values have diverged; try a lower learning_rate or discount");
    }
    error_ += (error - error_) / static_cast<float>(std::min<std::int64_t>(++updates_, 100));
  }

  [[nodiscard]] float progress() const {
    return static_cast<float>(steps_) / static_cast<float>(total_steps_);
  }

  /// Few enough for a fraction of a second's work, and for a short run to have a learning curve.
  [[nodiscard]] std::int64_t steps_at_a_time() const {
    constexpr std::int64_t products = 1'000'000'000;
    const std::int64_t samples =
        settings_.round_steps + std::int64_t{settings_.round_updates} * settings_.batch;
    const std::int64_t rounds =
        products / (samples * std::max<std::int64_t>(network_.parameters().size(), 10000));
    return std::min(rounds * settings_.round_steps, total_steps_ / 200);
  }

  std::unique_ptr<Environment> environment_;
  QSettings settings_;
  int actions_;
  std::int64_t total_steps_;
  std::int64_t random_steps_;

  Random random_;
  QNetwork network_;
  QNetwork target_;
  Adam optimiser_;
  Replay replay_;
  std::vector<Snapshot> games_;
  std::int64_t steps_ = 0;
  std::int64_t updates_ = 0;
  float error_ = 0;
  std::vector<Shard> shards_;
};

std::unique_ptr<Learner> make(Fields& recipe, const LearnerSetup& setup) {
  if (setup.start != nullptr && setup.start->layers.back().activation != Activation::linear) {
    throw Error("Q-learning can only go on from a network whose last layer is linear");
  }
  return std::make_unique<QLearner>(recipe, setup);
}

}  // namespace

extern const LearnerKind q_learner{.name = "q", .step_name = "steps", .spreads = false, .make = make};

}  // namespace afterstate
