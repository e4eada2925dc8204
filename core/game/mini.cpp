#include "core/game/mini.hpp"

#include <cmath>
#include <numeric>

#include "core/error.hpp"

namespace afterstate {

MiniGame::MiniGame(int position) {
  for (int& height : heights_) {
    height = position % (size + 1);
    position /= size + 1;
  }
}

MiniGame MiniGame::from_seed(Seed seed) {
  // It shares no factor with 624, so its multiples visit every position, and in a well mixed order.
  constexpr Seed stride = 385;
  return MiniGame(static_cast<int>((seed % full_position + full_position - 1) * stride % full_position));
}

MiniGame MiniGame::from_snapshot(const Snapshot& snapshot) {
  if (snapshot[0] >= full_position) throw Error("a saved game of mini is damaged");
  return MiniGame(static_cast<int>(snapshot[0]));
}

Snapshot MiniGame::snapshot() const { return {static_cast<std::uint32_t>(position())}; }

MiniMove MiniGame::play(int column) {
  if (heights_[column] == size) {
    lost_ = true;
    return {.legal = false};
  }
  const float before = unevenness();
  ++heights_[column];
  return {.legal = true, .unevenness = unevenness() - before};
}

int MiniGame::position() const {
  int position = 0;
  for (int x = size - 1; x >= 0; --x) position = position * (size + 1) + heights_[x];
  return position;
}

int MiniGame::score() const { return std::accumulate(heights_.begin(), heights_.end(), 0); }

float MiniGame::unevenness() const {
  // The variance is the mean square less the square of the mean. Times 16, it is a whole number.
  const int squares = std::inner_product(heights_.begin(), heights_.end(), heights_.begin(), 0);
  return std::sqrt(static_cast<float>(size * squares - score() * score())) / size;
}

}  // namespace afterstate
