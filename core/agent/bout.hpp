// A person's real-time game, alone or against an agent, with a record of their moves for a review. Nothing
// here waits for a network: the agent's placements are ranked elsewhere and handed in whenever they are
// ready.
#pragma once

#include <optional>
#include <vector>

#include "core/agent/opponent.hpp"

namespace afterstate {

/// `time_ms`, `over`, `winner` (a seat, or null) and `players`: each a game's view with the `falling` piece,
/// its `ghost` and the `last_lock`.
Json duel_view(const Duel& duel);

class Bout {
 public:
  static constexpr int person_seat = 0;
  static constexpr int agent_seat = 1;

  /// With no skill, the person plays alone.
  Bout(Seed seed, Handling handling, const std::optional<Skill>& skill);

  void advance(std::int64_t time_ms);
  /// One of the person's keys. The agent first makes any taps that were due before it.
  void input(std::int64_t time_ms, Key key, bool down);
  void set_handling(Handling handling) { duel_.set_handling(person_seat, handling); }

  /// See `Opponent::aim`.
  void aim(std::int64_t pieces, std::vector<Placement> ranking) {
    opponent_.value().aim(pieces, std::move(ranking));
  }

  [[nodiscard]] const Duel& duel() const { return duel_; }

  /// The duel's view. With an agent, also whether it `needs_ranking`, and its `last_tap`.
  [[nodiscard]] Json view() const;

  /// For each of the person's locks: the `position` when its piece spawned, and the `placement`, named as a
  /// search names it.
  [[nodiscard]] Json moves() const;

 private:
  void note_new_piece();

  Duel duel_;
  std::optional<Opponent> opponent_;
  std::optional<TimedInput> last_tap_;
  std::vector<Position> faced_;
};

}  // namespace afterstate
