// A board's mirror image is worth the same as the board: exactly in the classic game, and but for a few kicks
// and the spawn in the modern one. Finding a target costs far more than fitting it, so the image is a sample
// for free.
#pragma once

#include "core/encode/afterstate.hpp"

namespace afterstate {

constexpr Piece mirrored(Piece piece) {
  constexpr std::array images{Piece::i, Piece::o, Piece::t, Piece::j, Piece::l, Piece::z, Piece::s};
  return images[ordinal(piece)];
}

/// The parts of an afterstate that its value depends on, mirrored.
inline Afterstate mirrored(const Afterstate& state) {
  Afterstate image{.streak = state.streak, .pending = state.pending};
  for (int x = 0; x < board_width; ++x) {
    for (Column cells = state.board.columns()[x]; cells != 0; cells &= cells - 1) {
      image.board.fill(board_width - 1 - x, std::countr_zero(cells));
    }
  }
  if (state.spare) image.spare = mirrored(*state.spare);
  if (state.next) image.next = mirrored(*state.next);
  for (int piece = 0; piece < piece_count; ++piece) {
    image.bag |= (state.bag >> piece & 1) << ordinal(mirrored(static_cast<Piece>(piece)));
  }
  return image;
}

}  // namespace afterstate
