// The two kinds of player in a match: a model, and another program that speaks the Tetris Bot Protocol.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "core/agent/match.hpp"
#include "core/agent/thinker.hpp"
#include "trainer/cli/player.hpp"

namespace afterstate {

class TimedContestant : public Contestant {
 public:
  /// Ends its game. Returns the CPU seconds that it used.
  virtual double finish() = 0;
};

/// Makes a fresh contestant for each game. Any thread may call it.
using Entrant = std::function<std::unique_ptr<TimedContestant>()>;

/// The player's search, at its width or, if `milliseconds` is above zero, for that much CPU time a piece.
Thinker thinker_for(const Player& player, double milliseconds);

Entrant model_entrant(const Player& player, double milliseconds);

struct BotSettings {
  /// How long a bot is left to think before it is asked for its move.
  double think_ms = 0;
  /// How long it may take over any answer.
  double timeout_seconds = 0;
};

Entrant bot_entrant(const std::string& command, BotSettings settings);

}  // namespace afterstate
