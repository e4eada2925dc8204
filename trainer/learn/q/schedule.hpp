// A setting that changes over a run.
#pragma once

#include <cstdint>
#include <string_view>

#include "core/model/fields.hpp"

namespace afterstate {

struct Schedule {
  enum class Curve : std::uint8_t { linear, exponential };

  float from = 0;
  float to = 0;
  /// The share of the run after which it stays at `to`.
  float until = 1;
  Curve curve = Curve::linear;

  /// `progress` goes from 0 to 1 over the run.
  [[nodiscard]] float at(float progress) const;
};

/// Reads an object with the keys above, or a plain number that never changes. Values are from 0 to 1.
Schedule read_schedule(Fields& recipe, std::string_view key, float fallback);

}  // namespace afterstate
