// An episode that can be wound to any recent move. It keeps a bounded number of copies of the game, spaced by
// the work between them, and plays forward from the nearest one.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <memory>

#include "core/agent/episode.hpp"

namespace afterstate {

class Timeline {
 public:
  explicit Timeline(std::unique_ptr<Episode> episode);

  /// Heads for the position after `move` moves, or the nearest that there is. `answer` each `question` until
  /// there is none to get there and have its actions ranked.
  void go_to(std::int64_t move);

  /// Takes the action of this rank in place of the agent's, and forgets whatever had come after.
  void choose(std::size_t rank);

  const Inputs* question();
  void answer(std::span<const float> outputs) { episode_->answer(outputs); }

  [[nodiscard]] const Episode& episode() const { return *episode_; }
  [[nodiscard]] std::int64_t move() const { return move_; }
  /// How far back `go_to` reaches.
  [[nodiscard]] std::int64_t earliest() const { return marks_.front().move; }

 private:
  struct Mark {
    std::int64_t move;
    std::unique_ptr<Episode> episode;
  };

  void play(std::size_t rank);

  std::unique_ptr<Episode> episode_;
  std::int64_t move_ = 0;
  std::int64_t target_ = 0;
  std::deque<Mark> marks_;
  std::int64_t rows_since_mark_ = 0;
  /// The moves at which `choose` overruled the agent.
  std::map<std::int64_t, std::size_t> overruled_;
};

/// `move`, `earliest`, `over`, the episode's `view`, and its tally: `totals`, `nodes`, `illegal_moves`,
/// `died` and `won`.
Json to_json(const Timeline& timeline);

}  // namespace afterstate
