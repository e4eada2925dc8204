// A game played by a Q-network: one question for each position, whose answer is the value of every action.
#pragma once

#include <algorithm>
#include <array>
#include <numeric>

#include <nlohmann/json.hpp>

#include "core/agent/answers.hpp"
#include "core/agent/episode.hpp"
#include "core/agent/views.hpp"

namespace afterstate {

/// The rewards that a model's Q-values add up: those of its recipe, or else the game's usual ones.
inline Fields trained_rewards(const Model& model) {
  static const Json no_record = Json::object();
  return Fields(model.training ? *model.training : no_record, "training").object("recipe").object("rewards");
}

template <class Rules>
class QEpisode : public Episode {
 public:
  [[nodiscard]] bool over() const final { return game_.over() || at_limit(totals_, options_); }

  const Inputs* question() final {
    if (over() || ranked_) return nullptr;
    encode(question_);
    return &question_;
  }

  /// Actions of equal value keep their own order.
  void answer(std::span<const float> outputs) final {
    check_answers(outputs, values_.size());
    std::ranges::copy(outputs, values_.begin());
    std::iota(ranking_.begin(), ranking_.end(), 0);
    std::ranges::sort(ranking_, {}, [&](int action) { return std::pair(-values_[action], action); });
    ranked_ = true;
  }

  void play(std::size_t rank) final {
    if (over()) return;
    check_rank(rank, ranked_ ? ranking_.size() : 0);
    last_action_ = ranking_[rank];
    last_reward_ = take(last_action_, game_, totals_);
    total_reward_ += last_reward_;
    ++moves_;
    ranked_ = false;
  }

  [[nodiscard]] Tally tally() const override {
    return {.totals = totals_, .nodes = moves_, .died = game_.lost(), .won = game_.won()};
  }

  [[nodiscard]] Json view() const override {
    Json choices = Json::array();
    if (ranked_) {
      for (const int action : ranking_) {
        choices.push_back({{"action", action}, {"value", shortest(values_[action])}});
      }
    }
    return {
        {"totals", to_json(totals_)},
        {"won", game_.won()},
        {"lost", game_.lost()},
        {"moves", moves_},
        {"last", moves_ == 0 ? Json() : Json{{"action", last_action_}, {"reward", shortest(last_reward_)}}},
        {"total_reward", total_reward_},
        {"choices", choices}};
  }

  /// The network sees the same position whichever action is taken.
  [[nodiscard]] Inputs inputs_for(std::size_t rank) const final {
    check_rank(rank, over() ? 0 : ranking_.size());
    Inputs inputs;
    encode(inputs);
    return inputs;
  }

 protected:
  QEpisode(const EpisodeSetup& setup, const Rules& game, const Totals& totals = {})
      : encoder_(setup.model.encoder), options_(setup.options), game_(game), totals_(totals) {}

  [[nodiscard]] const Rules& game() const { return game_; }

 private:
  /// Plays an action, adds what it did to the totals, and returns its reward.
  virtual float take(int action, Rules& game, Totals& totals) = 0;

  void encode(Inputs& inputs) const {
    inputs.reset(encoder_->inputs);
    std::get<EncodeState<Rules>>(encoder_->encode)(game_, inputs.add_dense());
  }

  const Encoder* encoder_;
  PlayOptions options_;
  Rules game_;
  Totals totals_;
  Inputs question_;
  bool ranked_ = false;
  std::array<float, Rules::actions> values_{};
  std::array<int, Rules::actions> ranking_{};
  std::int64_t moves_ = 0;
  int last_action_ = 0;
  float last_reward_ = 0;
  double total_reward_ = 0;
};

}  // namespace afterstate
