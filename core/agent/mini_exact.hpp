// Mini is small enough to solve, so a network's Q-values can be set beside the true ones.
#pragma once

#include <array>
#include <vector>

#include "core/agent/q_rewards.hpp"

namespace afterstate {

/// For each `MiniGame::position` that is not full, the value of each column.
using QTable = std::vector<std::array<float, MiniGame::actions>>;

/// Solves Bellman's equation, Q(s, a) = reward + discount * max Q(s', a'), by value iteration.
QTable exact_q_table(const MiniRewards& rewards, float discount);

}  // namespace afterstate
