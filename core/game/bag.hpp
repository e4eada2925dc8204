// The 7-bag: pieces are drawn without replacement from a bag that is refilled when it runs out.
#pragma once

#include <bit>
#include <cstdint>

#include "core/game/piece.hpp"
#include "core/game/random.hpp"

namespace afterstate {

/// What is left to draw, one bit a piece. A bag is refilled at once, so it is never empty.
using Bag = std::uint8_t;

inline constexpr Bag full_bag = (1U << piece_count) - 1;
/// Stands in for a bag whose contents cannot be told, and stays unknown whatever is drawn or put back.
inline constexpr Bag unknown_bag = 0;

constexpr Bag without(Bag bag, Piece piece) {
  const unsigned bit = 1U << ordinal(piece);
  return bag == bit ? full_bag : static_cast<Bag>(bag & ~bit);
}

/// The bag as it was before `piece` was drawn from it.
constexpr Bag put_back(Bag bag, Piece piece) {
  if (bag == unknown_bag) return bag;
  return static_cast<Bag>((bag == full_bag ? 0U : bag) | 1U << ordinal(piece));
}

/// Takes one of the pieces that are left, counted in the order I, O, T, L, J, S, Z.
constexpr Piece draw(Bag& bag, Random& random) {
  unsigned left = bag;
  for (int skip = random.below(std::popcount(left)); skip > 0; --skip) left &= left - 1;
  const auto piece = static_cast<Piece>(std::countr_zero(left));
  bag = without(bag, piece);
  return piece;
}

}  // namespace afterstate
