// What the moves of mini and keys earn. Every constant is a recipe setting, under `rewards`.
#pragma once

#include <array>
#include <optional>

#include "core/game/keys.hpp"
#include "core/game/mini.hpp"
#include "core/model/fields.hpp"

namespace afterstate {

struct MiniRewards {
  /// For the cell that a legal move adds.
  float cell = 1;
  /// Times the change in the standard deviation of the columns' heights.
  float unevenness = -2;
  float illegal = -3;

  /// Keys that are left out keep their defaults.
  static MiniRewards read(Fields fields);

  [[nodiscard]] float of(const MiniMove& move) const;
};

/// A loss earns `loss` alone, a clear earns `lines` alone, and any other lock earns the sum of the rest.
struct KeysRewards {
  float loss = -1;
  /// For one to four lines.
  std::array<float, 4> lines{1, 3, 5, 8};
  /// For each row that the stack's top rises by, or else for not rising.
  float rise = -1;
  float no_rise = 0.5F;
  /// Times the change in the number of overhangs, or else for no change.
  float overhang = -0.5F;
  float no_overhang = 0.25F;
  /// For each row that the piece lies in, by the cells that it now holds, from one to nine.
  std::array<float, board_width - 1> row_cells{0, 0, 0, 0, 0.02F, 0.04F, 0.06F, 0.08F, 0.1F};

  /// Keys that are left out keep their defaults.
  static KeysRewards read(Fields fields);

  /// A tick on which nothing locks earns nothing.
  [[nodiscard]] float of(const std::optional<KeysLock>& lock) const;
};

}  // namespace afterstate
