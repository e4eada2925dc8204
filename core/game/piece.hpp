// Tetrominoes and the Super Rotation System, in the coordinates of the Tetris Bot Protocol: x from 0 at the
// left, y from 0 at the bottom, and every piece turning about one of its own cells, its centre.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

namespace afterstate {

enum class Piece : std::uint8_t { i, o, t, l, j, s, z };
enum class Rotation : std::uint8_t { north, east, south, west };
enum class Spin : std::uint8_t { none, mini, full };

inline constexpr int piece_count = 7;
inline constexpr std::string_view piece_letters = "IOTLJSZ";
inline constexpr std::array<std::string_view, 4> rotation_names{"north", "east", "south", "west"};
inline constexpr std::array<std::string_view, 3> spin_names{"none", "mini", "full"};

/// An enumerator's place in its tables.
template <class Enum>
constexpr int ordinal(Enum value) {
  return static_cast<int>(value);
}

constexpr char letter(Piece piece) { return piece_letters[ordinal(piece)]; }

/// Reads letters such as "IOLJSZT", in either case. Throws an `Error` that names any other character.
std::vector<Piece> parse_pieces(std::string_view letters);

enum class Turn : std::uint8_t { clockwise = 1, anticlockwise = 3 };

constexpr Rotation turned(Rotation rotation, Turn turn) {
  return static_cast<Rotation>((ordinal(rotation) + ordinal(turn)) % 4);
}

struct Cell {
  int x = 0;
  int y = 0;
  auto operator<=>(const Cell&) const = default;
};

/// A piece's cells relative to its centre, sorted, and the box around them.
struct Shape {
  std::array<Cell, 4> cells;
  int left = 0;
  int right = 0;
  int bottom = 0;
  int top = 0;
};

inline constexpr auto shapes = [] {
  std::array<std::array<Cell, 4>, piece_count> facing{{
      {{{-1, 0}, {0, 0}, {1, 0}, {2, 0}}},   // I
      {{{0, 0}, {1, 0}, {0, 1}, {1, 1}}},    // O
      {{{-1, 0}, {0, 0}, {1, 0}, {0, 1}}},   // T
      {{{-1, 0}, {0, 0}, {1, 0}, {1, 1}}},   // L
      {{{-1, 0}, {0, 0}, {1, 0}, {-1, 1}}},  // J
      {{{-1, 0}, {0, 0}, {0, 1}, {1, 1}}},   // S
      {{{-1, 1}, {0, 1}, {0, 0}, {1, 0}}},   // Z
  }};
  std::array<std::array<Shape, 4>, piece_count> table{};
  for (int piece = 0; piece < piece_count; ++piece) {
    for (Shape& shape : table[piece]) {
      shape.cells = facing[piece];
      std::ranges::sort(shape.cells);
      for (Cell& cell : facing[piece]) {
        shape.left = std::min(shape.left, cell.x);
        shape.right = std::max(shape.right, cell.x);
        shape.bottom = std::min(shape.bottom, cell.y);
        shape.top = std::max(shape.top, cell.y);
        cell = {cell.y, -cell.x};
      }
    }
  }
  return table;
}();

constexpr const Shape& shape(Piece piece, Rotation rotation) {
  return shapes[ordinal(piece)][ordinal(rotation)];
}

/// How many rotations of a piece differ in more than their centre.
constexpr int distinct_rotations(Piece piece) {
  if (piece == Piece::o) return 1;
  return piece == Piece::i || piece == Piece::s || piece == Piece::z ? 2 : 4;
}

inline constexpr int kick_count = 5;

/// How far the centre moves in the `test`th attempt at a turn: the difference of the two rotations' offsets.
constexpr Cell kick(Piece piece, Rotation from, Turn turn, int test) {
  using Offsets = std::array<std::array<Cell, kick_count>, 4>;
  constexpr Offsets usual{
      {{}, {{{0, 0}, {1, 0}, {1, -1}, {0, 2}, {1, 2}}}, {}, {{{0, 0}, {-1, 0}, {-1, -1}, {0, 2}, {-1, 2}}}}};
  constexpr Offsets of_i{{{{{0, 0}, {-1, 0}, {2, 0}, {-1, 0}, {2, 0}}},
                          {{{-1, 0}, {0, 0}, {0, 0}, {0, 1}, {0, -2}}},
                          {{{-1, 1}, {1, 1}, {-2, 1}, {1, 0}, {-2, 0}}},
                          {{{0, 1}, {0, 1}, {0, 1}, {0, -1}, {0, 2}}}}};
  // An O turns on the spot, so its first test always passes.
  constexpr std::array<Cell, 4> of_o{{{0, 0}, {0, -1}, {-1, -1}, {-1, 0}}};
  const auto offset = [&](Rotation rotation) {
    if (piece == Piece::o) return of_o[ordinal(rotation)];
    return (piece == Piece::i ? of_i : usual)[ordinal(rotation)][test];
  };
  const Cell before = offset(from);
  const Cell after = offset(turned(from, turn));
  return {before.x - after.x, before.y - after.y};
}

/// A piece somewhere on the board, falling or locked, and the spin that its last move earned.
struct Placement {
  Piece piece;
  Rotation rotation;
  std::int8_t x;
  std::int8_t y;
  Spin spin;

  auto operator<=>(const Placement&) const = default;
};

constexpr Placement placed(Piece piece, Rotation rotation, int x, int y, Spin spin = Spin::none) {
  return {piece, rotation, static_cast<std::int8_t>(x), static_cast<std::int8_t>(y), spin};
}

constexpr const Shape& shape(Placement placement) { return shape(placement.piece, placement.rotation); }

constexpr std::array<Cell, 4> cells(Placement placement) {
  std::array<Cell, 4> result = shape(placement).cells;
  for (Cell& cell : result) cell = {cell.x + placement.x, cell.y + placement.y};
  return result;
}

/// The same cells in the first rotation that has them, which is how the move generator names them.
constexpr Placement canonical(Placement placement) {
  const auto rotation =
      static_cast<Rotation>(ordinal(placement.rotation) % distinct_rotations(placement.piece));
  const Shape& from = shape(placement);
  const Shape& to = shape(placement.piece, rotation);
  return placed(placement.piece, rotation, placement.x + from.left - to.left,
                placement.y + from.bottom - to.bottom, placement.spin);
}

}  // namespace afterstate
