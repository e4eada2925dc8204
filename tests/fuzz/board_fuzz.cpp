#include <cstdlib>

#include "core/game/movegen.hpp"
#include "tests/fuzz/target.hpp"

using namespace afterstate;

/// A board that is accepted must also be written back as itself, and be safe to play on.
void consume(std::string_view bytes) {
  const Board board = parse_board(bytes);
  if (parse_board(to_string(board)) != board) std::abort();
  perft(board, parse_pieces("TI"));
}
