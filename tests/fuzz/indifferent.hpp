// A player with no network, for targets that need a search to run.
#pragma once

#include <string_view>
#include <vector>

#include "core/model/inputs.hpp"
#include "core/model/model.hpp"

namespace afterstate {

inline Model bare_model(std::string_view encoder_name) {
  const Encoder& encoder = find_encoder(encoder_name);
  return {.encoder = &encoder, .output = {.meaning = encoder.meaning}};
}

inline void indifferent(const Inputs& inputs, std::vector<float>& outputs) {
  outputs.assign(inputs.rows(), 0);
}

}  // namespace afterstate
