// The keys game as seen from the falling piece.
#include <algorithm>
#include <bit>

#include "core/encode/encoder.hpp"
#include "core/game/keys.hpp"

namespace afterstate {
namespace {

class Groups {
 public:
  explicit Groups(std::span<float> row) : next_(row.data()) { std::ranges::fill(row, 0.0F); }
  void one_of(int value, int low, int high, bool on = true) {
    if (on) next_[std::clamp(value, low, high) - low] = 1;
    next_ += high - low + 1;
  }
  void flag(bool on) { *next_++ = on ? 1 : 0; }
  void skip(int count) { next_ += count; }

 private:
  float* next_;
};

constexpr int reach = 6;

void encode(const KeysGame& game, std::span<float> row) {
  const Board& board = game.board();
  const Placement piece = game.piece();
  const Placement landing = game.landing();
  const auto inside = [](int x) { return x >= 0 && x < board_width; };
  const auto top = [&](int x) { return inside(x) ? height(board.columns()[x]) : 99; };
  Groups groups(row);
  groups.one_of(4 * ordinal(piece.piece) + ordinal(piece.rotation), 0, 27);
  groups.one_of(ordinal(game.previews()[0]), 0, 6);
  groups.one_of(piece.x, 0, 9);
  groups.one_of(piece.y - landing.y, 0, 11);
  groups.one_of(board.height(), 0, 19);
  const int base = landing.y + shape(landing).bottom;
  groups.one_of(board.height() - base, 0, 7);
  for (int x = piece.x - 9; x <= piece.x + 9; ++x) groups.one_of(top(x) - base, -4, 4, inside(x));
  const int p = ordinal(piece.piece);
  groups.skip(p * 2 * reach * 7);
  for (int x = piece.x - reach; x < piece.x + reach; ++x)
    groups.one_of(top(x + 1) - top(x), -3, 3, inside(x) || inside(x + 1));
  groups.skip((6 - p) * 2 * reach * 7);
  for (int y = base - 2; y < base + 3; ++y)
    for (int x = piece.x - 3; x <= piece.x + 3; ++x)
      groups.flag(inside(x) && y >= 0 && (holes(board.columns()[x]) >> y & 1));
  Board after = board;
  const Column cleared = after.lock(landing);
  int gaps = 0;
  for (int x = 0; x < board_width; ++x)
    gaps += std::popcount(holes(after.columns()[x])) - std::popcount(holes(board.columns()[x]));
  groups.one_of(gaps, -1, 3);
  groups.one_of(std::popcount(cleared), 0, 4);
  for (int x = piece.x - 9; x <= piece.x + 9; ++x) {
    const Column under = inside(x) ? holes(board.columns()[x]) : 0;
    groups.one_of(top(x) - height(under), 1, 3, under != 0);
  }
}

}  // namespace

extern const Encoder keys_centred{.name = "keys-centred",
                                  .game = "keys",
                                  .inputs = 946,
                                  .outputs = KeysGame::actions,
                                  .meaning = Meaning::q,
                                  .play = {.max_lines = 100},
                                  .encode = encode};

}  // namespace afterstate
