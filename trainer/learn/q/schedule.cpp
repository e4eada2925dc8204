#include "trainer/learn/q/schedule.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <nlohmann/json.hpp>

namespace afterstate {

float Schedule::at(float progress) const {
  const float part = std::min(progress / until, 1.0F);
  return curve == Curve::linear ? std::lerp(from, to, part) : from * std::pow(to / from, part);
}

Schedule read_schedule(Fields& recipe, std::string_view key, float fallback) {
  if (!recipe.has(key) || !recipe.value(key).is_object()) {
    const float constant = recipe.number(key, {0, 1}, fallback);
    return {.from = constant, .to = constant};
  }
  constexpr std::array<std::string_view, 2> curve_names{"linear", "exponential"};
  Fields fields = recipe.object(key);
  const Schedule schedule{
      .from = fields.number("from", {0, 1}),
      .to = fields.number("to", {0, 1}),
      .until = fields.number("until", {1e-6F, 1}, 1),
      .curve = fields.choice<Schedule::Curve>("curve", curve_names, Schedule::Curve::linear)};
  if (schedule.curve == Schedule::Curve::exponential && std::min(schedule.from, schedule.to) < 1e-30F) {
    fields.refuse("curve", "cannot be exponential from or to 0; use a small number, or a linear curve");
  }
  fields.finish();
  return schedule;
}

}  // namespace afterstate
