#pragma once

#include <array>
#include <cstdint>

namespace afterstate {

/// A game of mini or keys that is not over, as plain numbers that fill one cache line. A replay buffer holds
/// these in place of the network's inputs, which are up to a hundred times larger.
using Snapshot = std::array<std::uint32_t, 16>;

}  // namespace afterstate
