#pragma once

#include <cstdint>

#include "core/game/game.hpp"
#include "core/game/motion.hpp"
#include "core/model/fields.hpp"

namespace afterstate {

inline constexpr int max_beam_width = 65536;
/// The largest count that JSON and JavaScript hold exactly.
inline constexpr std::int64_t max_count = max_seed;

/// How a model plays. Its document holds its own choices, and users can override them. A game ignores those
/// that it has no use for.
struct PlayOptions {
  /// The game ends, undefeated, at this many lines or pieces. 0 is no limit.
  std::int64_t max_lines = 0;
  std::int64_t max_pieces = 0;
  /// The rows of a classic board. In the modern game, a stack above a height under 20 loses.
  int height = visible_height;
  Scoring scoring = Scoring::guideline;
  /// How many of the next pieces the search looks at, and how many lines of play it keeps.
  int previews = 0;
  int width = 1;

  bool operator==(const PlayOptions&) const = default;
};

/// Keys that are left out keep their values from `base`.
PlayOptions read_play_options(Fields fields, const PlayOptions& base = {});
Json to_json(const PlayOptions& options);

}  // namespace afterstate
