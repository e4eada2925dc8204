#pragma once

#include "core/agent/episode.hpp"
#include "trainer/cli/commands.hpp"
#include "trainer/cli/model_file.hpp"

namespace afterstate {

/// A model that is ready to play as the command line asks.
struct Player {
  explicit Player(const PlayerArguments& arguments);

  [[nodiscard]] std::unique_ptr<Episode> start(Seed seed) const;

  ModelFile file;
  PlayOptions options;
  Evaluator evaluator;
};

}  // namespace afterstate
