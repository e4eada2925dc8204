#pragma once

#include <optional>
#include <vector>

#include "core/game/realtime.hpp"

namespace afterstate {

/// The fewest taps that lock a piece now at `from` in the cells of `target`, with its spin. A soft drop is
/// one row, and the last key is the hard drop. Nothing if there is no way.
std::optional<std::vector<Key>> key_path(const Board& board, Placement from, Placement target);

}  // namespace afterstate
