// The mini board's 16 cells, row by row from the top: 1 if filled, else 0.
#include "core/encode/encoder.hpp"
#include "core/game/mini.hpp"

namespace afterstate {
namespace {

void encode(const MiniGame& game, std::span<float> row) {
  auto input = row.begin();
  for (int y = MiniGame::size - 1; y >= 0; --y) {
    for (const int height : game.heights()) *input++ = y < height ? 1 : 0;
  }
}

}  // namespace

extern const Encoder mini_cells{.name = "mini-cells",
                                .game = "mini",
                                .inputs = MiniGame::size * MiniGame::size,
                                .outputs = MiniGame::actions,
                                .meaning = Meaning::q,
                                .encode = encode};

}  // namespace afterstate
