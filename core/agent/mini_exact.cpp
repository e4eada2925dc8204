#include "core/agent/mini_exact.hpp"

#include <algorithm>

namespace afterstate {

QTable exact_q_table(const MiniRewards& rewards, float discount) {
  QTable table(MiniGame::full_position);
  // Value iteration sweeps the table until nothing changes. A move always leads to a position with a higher
  // number, so a sweep from the highest down reads only values that are final, and one is enough.
  for (int position = MiniGame::full_position - 1; position >= 0; --position) {
    for (int column = 0; column < MiniGame::actions; ++column) {
      MiniGame game(position);
      const float reward = rewards.of(game.play(column));
      const float future = game.over() ? 0 : std::ranges::max(table[game.position()]);
      table[position][column] = reward + discount * future;
    }
  }
  return table;
}

}  // namespace afterstate
