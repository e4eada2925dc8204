#include "core/agent/key_path.hpp"

#include <bitset>

#include "core/game/motion.hpp"

namespace afterstate {

std::optional<std::vector<Key>> key_path(const Board& board, Placement from, Placement target) {
  if (from.piece != target.piece) return std::nullopt;
  target = canonical(target);

  std::bitset<std::size_t{board_width} * board_height * 4 * 3> seen;
  const auto is_new = [&](Placement at) {
    const int number = ((at.y * board_width + at.x) * 4 + ordinal(at.rotation)) * 3 + ordinal(at.spin);
    const bool fresh = !seen[number];
    seen[number] = true;
    return fresh;
  };

  struct Step {
    Placement at;
    Key key;
    std::size_t previous;
  };
  std::vector<Step> steps{{from, Key::hard_drop, 0}};
  is_new(from);
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const Placement at = steps[i].at;
    if (canonical(dropped(board, at)) == target) {
      std::vector<Key> keys{Key::hard_drop};
      for (std::size_t step = i; step != 0; step = steps[step].previous) keys.push_back(steps[step].key);
      std::ranges::reverse(keys);
      return keys;
    }
    // In this order, ties go to the path that a person would take: turn, shift, and drop last.
    for (const Key key : {Key::clockwise, Key::anticlockwise, Key::left, Key::right, Key::soft_drop}) {
      if (const auto next = tapped(board, at, key); next && is_new(*next)) steps.push_back({*next, key, i});
    }
  }
  return std::nullopt;
}

}  // namespace afterstate
