#include "core/agent/thinker.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace afterstate {
namespace {

/// The width of the one search that is run only to learn the machine's speed.
constexpr int trial_width = 8;

/// The plies after the first, which are those that the width multiplies.
int wide_plies(const Position& position) {
  return std::clamp(static_cast<int>(position.queue.size()) - (position.hold ? 1 : 2), 1, max_plies - 1);
}

}  // namespace

Thinker::Thinker(const Model& model, Evaluator evaluator, Budget budget, Clock clock)
    : search_(*model.encoder, model.output),
      evaluator_(std::move(evaluator)),
      budget_(budget),
      clock_(std::move(clock)) {}

void Thinker::run(const Position& position, int width) {
  SearchLimits limits = budget_.limits;
  limits.width = width;
  const double started = clock_();
  search_.start(position, limits);
  search_.finish(evaluator_);
  seconds_ = clock_() - started;
  // A coarse clock can show no time at all.
  const double measured = std::max(seconds_, 1e-5) / (width * wide_plies(position));
  seconds_per_line_ = seconds_per_line_ == 0 ? measured : std::lerp(seconds_per_line_, measured, 0.25);
}

const Search& Thinker::think(const Position& position) {
  if (budget_.seconds <= 0) {
    run(position, budget_.limits.width);
    return search_;
  }
  if (seconds_per_line_ == 0) run(position, trial_width);
  const double width = budget_.seconds / (seconds_per_line_ * wide_plies(position));
  run(position, static_cast<int>(std::clamp<double>(width, 1, max_beam_width)));
  return search_;
}

}  // namespace afterstate
