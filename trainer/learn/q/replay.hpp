// The latest steps of play, kept to learn from.
#pragma once

#include <cstdint>
#include <vector>

#include "core/game/snapshot.hpp"
#include "core/model/fields.hpp"

namespace afterstate {

/// One action in one game.
struct Step {
  Snapshot state{};
  float reward = 0;
  /// What later rewards are multiplied by on account of this step: 0 if the game ended with it.
  float discount = 0;
  std::uint8_t action = 0;
  /// Whether chance chose an action that the network would not have.
  bool explored = false;
};

/// A step and what followed it. The action's value should be `rewards + weight * (the value of later)`.
struct Experience {
  const Snapshot* state;
  int action;
  /// The discounted sum of the rewards from `state` to `later`.
  float rewards;
  const Snapshot* later;
  /// The discount over that stretch, or 0 if the game ended in it.
  float weight;
};

/// Steps are numbered from 0 as they are added. The games add theirs in turn, so step i's game goes on at
/// step i + `games`, and no state is stored twice.
class Replay {
 public:
  Replay(int capacity, int games, int n_step);

  /// Forgets the oldest step if there is no room.
  void add(const Step& step);

  /// Steps from `begin` up to `end` are still kept, and old enough that what followed them is known.
  [[nodiscard]] std::int64_t begin() const;
  [[nodiscard]] std::int64_t end() const;

  /// Valid until the next `add`.
  [[nodiscard]] Experience experience(std::int64_t number) const;

  [[nodiscard]] Json save() const;
  /// Refuses any action that is not below `actions`.
  void restore(Fields state, int actions);

 private:
  [[nodiscard]] const Step& at(std::int64_t number) const { return steps_[number % capacity_]; }

  int capacity_;
  int games_;
  int n_step_;
  std::int64_t added_ = 0;
  std::vector<Step> steps_;
};

}  // namespace afterstate
