// Fitting an embedding's weights into 16-bit lanes.
#pragma once

#include <cstdint>
#include <limits>
#include <span>

#include "core/model/network.hpp"

namespace afterstate {

inline constexpr float lane_limit = std::numeric_limits<std::int16_t>::max();

/// No lane's sum can be further from zero than this: each table's largest weight, as often as it can be
/// picked.
float largest_sum(const Encoder& encoder, std::span<const float> weights, std::size_t lanes);

/// Rounds an embedding's float weights to the finest grid, up to `finest_shift`, on which no input can
/// overflow a lane.
Embedding quantise(const Encoder& encoder, std::span<const float> weights, std::span<const float> skip,
                   int finest_shift = max_shift);

}  // namespace afterstate
