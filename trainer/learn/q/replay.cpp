#include "trainer/learn/q/replay.hpp"

#include <algorithm>
#include <type_traits>

#include <nlohmann/json.hpp>

#include "core/model/play_options.hpp"
#include "trainer/learn/packing.hpp"

namespace afterstate {
namespace {

/// A checkpoint holds one array for each field of the steps, with a byte for each flag.
template <class T>
using Stored = std::vector<std::conditional_t<std::is_same_v<T, bool>, std::uint8_t, T>>;

template <class T>
Json pack_field(const std::vector<Step>& steps, T Step::* field) {
  Stored<T> values(steps.size());
  std::ranges::transform(steps, values.begin(), field);
  return pack(values);
}

template <class T>
void unpack_field(Fields& state, std::string_view key, std::vector<Step>& steps, T Step::* field) {
  Stored<T> values(steps.size());
  unpack(state, key, values);
  for (std::size_t i = 0; i < steps.size(); ++i) steps[i].*field = static_cast<T>(values[i]);
}

}  // namespace

Replay::Replay(int capacity, int games, int n_step) : capacity_(capacity), games_(games), n_step_(n_step) {
  steps_.reserve(capacity);
}

void Replay::add(const Step& step) {
  if (added_ < capacity_) steps_.emplace_back();
  steps_[added_++ % capacity_] = step;
}

std::int64_t Replay::begin() const { return added_ - std::ssize(steps_); }

std::int64_t Replay::end() const { return std::max(begin(), added_ - std::int64_t{n_step_} * games_); }

Experience Replay::experience(std::int64_t number) const {
  const Step* step = &at(number);
  Experience result{.state = &step->state, .action = step->action, .rewards = 0, .weight = 1};
  for (int n = 1; n <= n_step_; ++n) {
    result.rewards += result.weight * step->reward;
    result.weight *= step->discount;
    if (result.weight == 0) break;
    step = &at(number + std::int64_t{n} * games_);
    // A Q-value assumes the best play afterwards, and the rewards after a random action say nothing of that.
    if (step->explored) break;
  }
  result.later = &step->state;
  return result;
}

Json Replay::save() const {
  Json state{{"added", added_}};
  state["states"] = pack_field(steps_, &Step::state);
  state["rewards"] = pack_field(steps_, &Step::reward);
  state["actions"] = pack_field(steps_, &Step::action);
  state["explored"] = pack_field(steps_, &Step::explored);
  state["discounts"] = pack_field(steps_, &Step::discount);
  return state;
}

void Replay::restore(Fields state, int actions) {
  added_ = state.integer("added", {0, max_count});
  steps_.resize(std::min<std::int64_t>(added_, capacity_));
  unpack_field(state, "states", steps_, &Step::state);
  unpack_field(state, "rewards", steps_, &Step::reward);
  unpack_field(state, "actions", steps_, &Step::action);
  unpack_field(state, "explored", steps_, &Step::explored);
  unpack_field(state, "discounts", steps_, &Step::discount);
  if (std::ranges::any_of(steps_, [&](const Step& step) { return step.action >= actions; })) {
    state.refuse("actions", "holds an action that the game does not have");
  }
}

}  // namespace afterstate
