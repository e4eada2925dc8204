// A set of cells in vector registers, one 16-bit lane a row, so that one instruction moves them all.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "core/game/board.hpp"
#include "core/simd.hpp"

namespace afterstate {

/// Covers the bottom `Height` rows of a board. Whatever moves past an edge is lost.
template <int Height>
class Plane {
  using Part = Vector<Row>;
  static constexpr int part_rows = Part::size;
  static constexpr int part_count = Height / part_rows;

 public:
  Plane() { parts_.fill(Part(0)); }

  explicit Plane(const std::array<Row, board_height>& rows) {
    for (int i = 0; i < part_count; ++i) parts_[i] = Part::load_unaligned(&rows[i * part_rows]);
  }

  [[gnu::always_inline]] friend Plane operator&(Plane a, const Plane& b) {
    for (int i = 0; i < part_count; ++i) a.parts_[i] &= b.parts_[i];
    return a;
  }

  [[gnu::always_inline]] friend Plane operator|(Plane a, const Plane& b) {
    for (int i = 0; i < part_count; ++i) a.parts_[i] |= b.parts_[i];
    return a;
  }

  /// The cells of `a` that are not in `b`.
  [[gnu::always_inline]] friend Plane operator-(Plane a, const Plane& b) {
    for (int i = 0; i < part_count; ++i) a.parts_[i] &= ~b.parts_[i];
    return a;
  }

  /// The other cells of the ten columns.
  [[gnu::always_inline]] friend Plane operator~(Plane a) {
    for (Part& part : a.parts_) part = Part(full_row) & ~part;
    return a;
  }

  [[nodiscard, gnu::always_inline]] bool any() const {
    Part all = parts_[0];
    for (int i = 1; i < part_count; ++i) all |= parts_[i];
    return any_bit(all);
  }

  /// Every cell moved by (Dx, Dy). Cells can land in a lane's six spare bits, so mask the result.
  template <int Dx, int Dy>
  [[nodiscard, gnu::always_inline]] Plane moved() const {
    Plane result;
    for (int i = 0; i < part_count; ++i) {
      Part part = parts_[i];
      if constexpr (Dy > 0) part = window<part_rows - Dy>(i > 0 ? parts_[i - 1] : Part(0), part);
      if constexpr (Dy < 0) part = window<-Dy>(part, i + 1 < part_count ? parts_[i + 1] : Part(0));
      if constexpr (Dx > 0) part = part << Dx;
      if constexpr (Dx < 0) part = part >> -Dx;
      result.parts_[i] = part;
    }
    return result;
  }

  [[nodiscard]] int count() const {
    int total = 0;
    for (const std::uint64_t word : words()) total += std::popcount(word);
    return total;
  }

  /// Calls `visit(x, y)` for each cell, lowest row first.
  template <class Visit>
  [[gnu::always_inline]] void each(Visit visit) const {
    int first_row = 0;
    for (std::uint64_t word : words()) {
      for (; word != 0; word &= word - 1) {
        const int bit = std::countr_zero(word);
        visit(bit % 16, first_row + bit / 16);
      }
      first_row += 4;
    }
  }

 private:
  /// Four rows to a word.
  [[nodiscard]] std::array<std::uint64_t, Height / 4> words() const {
    std::array<Row, Height> rows;
    for (int i = 0; i < part_count; ++i) parts_[i].store_unaligned(&rows[i * part_rows]);
    return std::bit_cast<std::array<std::uint64_t, Height / 4>>(rows);
  }

  std::array<Part, part_count> parts_;
};

}  // namespace afterstate
