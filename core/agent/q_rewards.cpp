#include "core/agent/q_rewards.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace afterstate {
namespace {

constexpr float largest_reward = 1e6F;

void update(Fields& fields, std::string_view key, float& reward) {
  reward = fields.number(key, {-largest_reward, largest_reward}, reward);
}

void update(Fields& fields, std::string_view key, std::span<float> rewards) {
  if (fields.has(key)) std::ranges::copy(fields.numbers(key, rewards.size()), rewards.begin());
  if (std::ranges::any_of(rewards, [](float reward) { return std::abs(reward) > largest_reward; })) {
    fields.refuse(key, "must hold numbers from -1000000 to 1000000");
  }
}

}  // namespace

MiniRewards MiniRewards::read(Fields fields) {
  MiniRewards rewards;
  update(fields, "cell", rewards.cell);
  update(fields, "unevenness", rewards.unevenness);
  update(fields, "illegal", rewards.illegal);
  fields.finish();
  return rewards;
}

float MiniRewards::of(const MiniMove& move) const {
  return move.legal ? cell + unevenness * move.unevenness : illegal;
}

KeysRewards KeysRewards::read(Fields fields) {
  KeysRewards rewards;
  update(fields, "loss", rewards.loss);
  update(fields, "lines", rewards.lines);
  update(fields, "rise", rewards.rise);
  update(fields, "no_rise", rewards.no_rise);
  update(fields, "overhang", rewards.overhang);
  update(fields, "no_overhang", rewards.no_overhang);
  update(fields, "row_cells", rewards.row_cells);
  update(fields, "hole", rewards.hole);
  update(fields, "roughness", rewards.roughness);
  update(fields, "altitude", rewards.altitude);
  fields.finish();
  return rewards;
}

float KeysRewards::of(const std::optional<KeysLock>& lock) const {
  if (!lock) return 0;
  if (lock->fatal) return loss;
  const Shape& box = shape(lock->placement);
  const float middle = static_cast<float>(2 * lock->placement.y + box.bottom + box.top) / 2;
  float reward = hole * static_cast<float>(lock->holes) + roughness * static_cast<float>(lock->roughness) +
                 altitude * middle;
  if (lock->cleared != 0) return reward + lines[std::popcount(lock->cleared) - 1];
  reward += lock->rise > 0 ? rise * static_cast<float>(lock->rise) : no_rise;
  reward += lock->overhangs != 0 ? overhang * static_cast<float>(lock->overhangs) : no_overhang;
  for (const int cells : lock->row_cells) reward += cells > 0 ? row_cells[cells - 1] : 0;
  return reward;
}

}  // namespace afterstate
