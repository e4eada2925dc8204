// Boards for tests: drawn by hand, or ragged at random.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

#include <catch2/catch_tostring.hpp>

#include "core/game/board.hpp"
#include "core/game/random.hpp"

namespace afterstate {

/// Top row first.
inline Board drawn(std::initializer_list<std::string_view> rows) {
  std::string text;
  for (const std::string_view row : rows) text += std::string(row) + '\n';
  return parse_board(text);
}

/// Columns of any height up to `max_height`, riddled with holes and overhangs, and with no full row.
inline Board ragged(Random& random, int max_height) {
  const int density = 35 + random.below(55);
  const int spread = 1 + random.below(max_height);
  std::array<int, board_width> heights{};
  for (int& top : heights) top = max_height - random.below(spread + 1);
  Board board;
  for (int y = 0; y < max_height; ++y) {
    const int gap = random.below(board_width);
    for (int x = 0; x < board_width; ++x) {
      if (x != gap && y < heights[x] && random.below(100) < density) board.fill(x, y);
    }
  }
  return board;
}

}  // namespace afterstate

template <>
struct Catch::StringMaker<afterstate::Board> {
  static std::string convert(const afterstate::Board& board) { return '\n' + to_string(board); }
};

template <>
struct Catch::StringMaker<afterstate::Placement> {
  static std::string convert(afterstate::Placement at) {
    using namespace afterstate;
    return letter(at.piece) + (' ' + std::string(rotation_names[ordinal(at.rotation)])) + ' ' +
           std::to_string(at.x) + ',' + std::to_string(at.y) + ' ' +
           std::string(spin_names[ordinal(at.spin)]);
  }
};
