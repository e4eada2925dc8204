// The parts of Tetris Bot Protocol messages (github.com/tetris-bot-protocol/tbp-spec), for both ends of the
// line. Readers ignore fields that they do not know, as the protocol asks.
#pragma once

#include "core/game/game.hpp"
#include "core/model/fields.hpp"

namespace afterstate {

/// A move: `location` and `spin`.
Json write_move(Placement placement);
Placement read_move(Fields move);

Json write_piece(Piece piece);
Piece read_piece(const Json& piece);

/// The `start` message for a game, with the state of its bag.
Json write_start(const Game& game);
/// The bag is unknown unless the message describes a 7-bag. Rows above the 32nd are left out.
Position read_start(Fields message);

}  // namespace afterstate
