// Which encoders can feed an ONNX graph.
#pragma once

#include <vector>

#include "core/model/model.hpp"

namespace afterstate {

/// The `inputs` of a graph that takes rows of any width, as one that sums an embedding can.
inline constexpr std::int64_t any_width = -1;

std::vector<const Encoder*> fitting_encoders(Signature signature);

/// Throws an `Error` that lists the encoders to choose from, unless exactly one fits.
const Encoder& only_fit(Signature signature);

/// Throws an `Error` that gives both shapes, unless the encoder fits.
void check_fit(const Encoder& encoder, Signature signature);

}  // namespace afterstate
