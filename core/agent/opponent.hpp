// An agent as an opponent for people. A level limits how fast it presses keys, how far it looks and how often
// it slips; it plays by the same rules at all of them.
#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "core/agent/pilot.hpp"
#include "core/model/model.hpp"

namespace afterstate {

struct Skill {
  std::string_view name;
  int key_interval_ms;
  int previews;
  int width;
  /// The chance that it plays one of its next few choices in place of its best.
  float slip;
};

/// Weakest first. Each beats the one before it in at least three timed games of four.
inline constexpr std::array<Skill, 5> skills{{
    {"Beginner", 600, 0, 1, 0.6F},
    {"Casual", 380, 0, 1, 0.15F},
    {"Skilled", 220, 1, 8, 0},
    {"Expert", 120, 3, 24, 0},
    {"Full strength", 60, 5, 96, 0},
}};

class Opponent {
 public:
  Opponent(int seat, const Skill& skill, Seed seed)
      : skill_(skill), pilot_(seat, skill.key_interval_ms), slips_{derive(seed, 2 + seat)} {}

  [[nodiscard]] const Skill& skill() const { return skill_; }

  /// Whether it waits for its position's placements to be ranked.
  [[nodiscard]] bool needs_ranking(const Duel& duel) const { return pilot_.needs_targets(duel); }

  /// Gives the placements, best first, for its position after `pieces` locks.
  void aim(std::int64_t pieces, std::vector<Placement> ranking);

  /// Call before each millisecond. Returns the key that it tapped, if one was due.
  std::optional<Key> act(Duel& duel) { return pilot_.act(duel); }

 private:
  Skill skill_;
  Pilot pilot_;
  Random slips_;
};

/// Plays a model against itself at two skills, on a simulated clock, until one tops out or ten minutes pass.
Duel spar(const Model& model, const Evaluator& evaluator, const std::array<Skill, 2>& pair, Seed seed);

}  // namespace afterstate
