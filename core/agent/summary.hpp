// Many games boiled down to figures with 95% intervals.
#pragma once

#include <span>

#include "core/agent/episode.hpp"

namespace afterstate {

struct Interval {
  double low = 0;
  double high = 0;
};

/// Student's t interval for the mean of two or more samples.
Interval mean_interval(std::span<const double> samples);

/// Wilson's interval for a share.
Interval share_interval(double successes, double trials);

/// The interval for the expected number of rare events, given the number seen.
Interval poisson_interval(std::int64_t events);

/// `games`, `deaths`, `pieces`, `lines`, `nodes`, `mean_lines`, `mean_score`, the game's own figures, any
/// `distributions`, and `intervals`: [low, high] under each figure's key, where there is one.
///
/// A game can ask for `wins` (which brings `win_rate`), `illegal_moves`, `quad_share`, `attack_per_piece` and
/// `lines_per_death`.
Json summarise(const GameKind& game, std::span<const Tally> tallies);

}  // namespace afterstate
