#include "core/agent/timeline.hpp"

#include <algorithm>
#include <utility>

#include <nlohmann/json.hpp>

#include "core/agent/views.hpp"

namespace afterstate {
namespace {

constexpr std::size_t max_marks = 256;
/// Either of these is under a tenth of a second's work, which is what a step back costs at most.
constexpr std::int64_t rows_between_marks = 150000;
constexpr std::int64_t moves_between_marks = 125;

}  // namespace

Timeline::Timeline(std::unique_ptr<Episode> episode) : episode_(std::move(episode)) {
  marks_.push_back({0, episode_->clone()});
}

void Timeline::go_to(std::int64_t move) {
  target_ = std::max(move, earliest());
  const Mark& nearest = *std::prev(std::ranges::upper_bound(marks_, target_, {}, &Mark::move));
  if (nearest.move <= move_ && move_ <= target_) return;
  episode_ = nearest.episode->clone();
  move_ = nearest.move;
  rows_since_mark_ = 0;
}

void Timeline::choose(std::size_t rank) {
  const std::int64_t at = move_;
  while (marks_.back().move > at) marks_.pop_back();
  overruled_.erase(overruled_.lower_bound(at), overruled_.end());
  play(rank);
  if (rank != 0) overruled_[at] = rank;
  target_ = move_;
}

void Timeline::play(std::size_t rank) {
  episode_->play(rank);
  const std::int64_t since_mark = ++move_ - marks_.back().move;
  if (since_mark <= 0) rows_since_mark_ = 0;
  if (rows_since_mark_ < rows_between_marks && since_mark < moves_between_marks) return;
  marks_.push_back({move_, episode_->clone()});
  rows_since_mark_ = 0;
  if (marks_.size() > max_marks) marks_.pop_front();
  overruled_.erase(overruled_.begin(), overruled_.lower_bound(earliest()));
}

const Inputs* Timeline::question() {
  while (!episode_->over()) {
    if (const Inputs* inputs = episode_->question()) {
      rows_since_mark_ += inputs->rows();
      return inputs;
    }
    if (move_ >= target_) break;
    const auto overruled = overruled_.find(move_);
    play(overruled == overruled_.end() ? 0 : overruled->second);
  }
  return nullptr;
}

Json to_json(const Timeline& timeline) {
  const Tally tally = timeline.episode().tally();
  return {{"move", timeline.move()},
          {"earliest", timeline.earliest()},
          {"over", timeline.episode().over()},
          {"view", timeline.episode().view()},
          {"totals", to_json(tally.totals)},
          {"nodes", tally.nodes},
          {"illegal_moves", tally.illegal_moves},
          {"died", tally.died},
          {"won", tally.won}};
}

}  // namespace afterstate
