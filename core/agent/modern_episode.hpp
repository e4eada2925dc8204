#pragma once

#include "core/agent/episode.hpp"
#include "core/game/position.hpp"

namespace afterstate {

/// A modern game that goes on from a given position, with the seed's pieces after its queue.
std::unique_ptr<Episode> start_modern_episode(const EpisodeSetup& setup, const Position& start);

}  // namespace afterstate
