// The bot's end of the Tetris Bot Protocol, with the randomizer and move_info extensions. It reads one more
// field of its own: `incoming` in `suggest`, the number of garbage rows pending.
#pragma once

#include <optional>
#include <string>

#include "core/agent/thinker.hpp"

namespace afterstate {

/// Thinks only when asked for a suggestion, so it needs no thread of its own.
class ProtocolBot {
 public:
  explicit ProtocolBot(Thinker thinker) : thinker_(std::move(thinker)) {}

  /// The message to send before any other.
  static Json info(const Model& model, std::string_view version);

  /// Returns the reply, or null if the message needs none. One that makes no sense throws an `Error`, and the
  /// bot then suggests nothing until the next `start`. `quit` is the caller's to act on.
  Json receive(const Json& message);

 private:
  Json dispatch(Fields message);
  void play(Placement placement);
  void add_piece(Piece piece);
  Json suggest(int incoming);

  Thinker thinker_;
  std::optional<Position> position_;
  /// A hold brought a piece that had not been announced yet, so the next announcement is of that piece.
  bool piece_owed_ = false;
};

}  // namespace afterstate
