// The keys game as three pictures (the stack, the falling piece and its landing), three measurements of each
// column of each picture, and the previews.
#include <algorithm>
#include <bit>

#include "core/encode/encoder.hpp"
#include "core/game/keys.hpp"

namespace afterstate {
namespace {

constexpr int plane_count = 3;
constexpr int plane_cells = KeysGame::rows * board_width;
constexpr int plane_measurements = 3 * board_width;

void encode(const KeysGame& game, std::span<float> row) {
  auto input = row.begin();
  const std::array<Board, plane_count> planes = game.planes();
  for (const Board& plane : planes) {
    for (int y = KeysGame::rows - 1; y >= 0; --y) {
      for (int x = 0; x < board_width; ++x) *input++ = static_cast<float>(plane.rows()[y] >> x & 1);
    }
  }
  for (const Board& plane : planes) {
    const auto measure = [&](auto count_rows) {
      for (const Column column : plane.columns()) {
        *input++ = static_cast<float>(count_rows(column)) / KeysGame::rows;
      }
    };
    measure([](Column column) { return height(column); });
    measure([](Column column) { return column == 0 ? 0 : std::countr_zero(column); });
    measure([](Column column) { return std::popcount(column); });
  }
  for (const Piece preview : game.previews()) {
    for (int piece = 0; piece < piece_count; ++piece) *input++ = piece == ordinal(preview) ? 1 : 0;
  }
}

}  // namespace

extern const Encoder keys_planes{
    .name = "keys-planes",
    .game = "keys",
    .inputs = plane_count * (plane_cells + plane_measurements) + KeysGame::preview_count * piece_count,
    .outputs = KeysGame::actions,
    .meaning = Meaning::q,
    .play = {.max_lines = 100},
    .encode = encode};

}  // namespace afterstate
