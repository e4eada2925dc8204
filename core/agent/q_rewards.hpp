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

struct KeysRewards {
  /// A lock that loses the game earns this and nothing else.
  float loss = -1;
  /// A lock that clears one to four lines earns one of these.
  std::array<float, 4> lines{1, 3, 5, 8};

  // A lock that clears nothing earns the sum of these.
  /// For each row that the stack's top rises by, or else for not rising.
  float rise = -1;
  float no_rise = 0.5F;
  /// Times the change in the number of overhangs, or else for no change.
  float overhang = -0.5F;
  float no_overhang = 0.25F;
  /// For each row that the piece lies in, by the cells that it now holds, from one to nine.
  std::array<float, board_width - 1> row_cells{0, 0, 0, 0, 0.02F, 0.04F, 0.06F, 0.08F, 0.1F};

  // These are added whether it clears or not.
  /// Times the changes in the stack's holes and in its roughness.
  float hole = 0;
  float roughness = 0;
  /// Times the y of the middle of the piece.
  float altitude = 0;

  /// Keys that are left out keep their defaults.
  static KeysRewards read(Fields fields);

  /// A tick on which nothing locks earns nothing.
  [[nodiscard]] float of(const std::optional<KeysLock>& lock) const;
};

}  // namespace afterstate
