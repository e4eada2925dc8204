// Every placement that shifts, turns and one-row drops can reach from the spawn, found for all positions of
// the piece at once.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "core/game/board.hpp"

namespace afterstate {

/// A list that needs no allocation.
class Placements {
 public:
  void add(Placement placement) { items_[size_++] = placement; }
  void clear() { size_ = 0; }

  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] const Placement* begin() const { return items_.data(); }
  [[nodiscard]] const Placement* end() const { return items_.data() + size_; }

 private:
  // A piece can rest on at most every other row, in four rotations, with three kinds of spin.
  std::array<Placement, std::size_t{board_width} * (board_height / 2) * 4 * 3> items_;
  int size_ = 0;
};

/// Whether the same cells are listed once for each spin that can end there, or once with no spin.
enum class Spins : std::uint8_t { told_apart, ignored };

/// Replaces the list with the piece's placements, each `canonical`. It is empty if the piece cannot spawn.
void find_placements(const Board& board, Piece piece, Placements& list, Spins spins = Spins::told_apart);

/// Whether the piece can lock in these cells with this spin.
bool reachable(const Board& board, Placement placement);

/// Counts the sequences of placements of `queue`: no hold, lines clear, spins are not told apart.
std::uint64_t perft(const Board& board, std::span<const Piece> queue);

/// The same for the sequences that follow `first`. Nothing follows a placement that loses the game.
std::uint64_t perft_after(const Board& board, Placement first, std::span<const Piece> queue);

}  // namespace afterstate
