// What a network's output means.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/game/scoring.hpp"
#include "core/model/fields.hpp"

namespace afterstate {

enum class Meaning : std::uint8_t {
  /// One output an action: the discounted rewards expected from taking it.
  q,
  /// The discounted rewards expected after an afterstate. A placement's Q-value adds its own reward.
  value,
  /// How much a placement is preferred, in no unit.
  score,
  /// The logarithm of the discounted risk of dying after an afterstate. Lower is better.
  log_risk,
};
inline constexpr std::array<std::string_view, 4> meaning_names{"q", "value", "score", "log_risk"};

/// What a placement in the modern game earns.
struct Rewards {
  /// By the number of lines cleared, from none to four.
  std::array<float, 5> lines{};
  /// For each row of attack.
  float attack = 0;
  /// More for each of those rows that reaches the opponent, not being spent on cancelling.
  float sent = 0;
  /// For each line that a full T-spin clears.
  float t_spin = 0;
  /// For a quad straight after a quad.
  float quad_run = 0;
  float death = 0;

  bool operator==(const Rewards&) const = default;
};

/// `sent` is the part of the clear's attack that cancels nothing.
inline float reward(const Rewards& rewards, const Clear& clear, int sent) {
  if (clear.lines == 0) return rewards.lines[0];
  return rewards.lines[clear.lines] + rewards.attack * static_cast<float>(attack(clear)) +
         rewards.sent * static_cast<float>(sent) +
         (clear.spin == Spin::full ? rewards.t_spin * static_cast<float>(clear.lines) : 0) +
         (clear.quad_run ? rewards.quad_run : 0);
}

struct Output {
  Meaning meaning = Meaning::score;
  float discount = 1;
  /// Only a `value` has them.
  Rewards rewards;

  bool operator==(const Output&) const = default;
};

/// Keys that are left out keep their values from `base`.
Rewards read_rewards(Fields fields, const Rewards& base = {});

Output read_output(Fields fields);
Json to_json(const Output& output);

}  // namespace afterstate
