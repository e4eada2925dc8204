// The keys game as seen from the falling piece. A gap that suits the piece two columns to its left calls for
// the same keys wherever on the board that is, so columns are counted from the piece and rows from its
// landing, and each lesson has to be learned only once.
//
// It looks at no landing but the one that the piece is heading for. Every input is 0 or 1, and few are 1.
#include <algorithm>
#include <bit>

#include "core/encode/encoder.hpp"
#include "core/game/keys.hpp"

namespace afterstate {
namespace {

/// A group of inputs, one for each value from `low` to `high`. Values beyond those count as the nearer end.
struct OneHot {
  int low;
  int high;

  [[nodiscard]] constexpr int size() const { return high - low + 1; }
  [[nodiscard]] constexpr int place(int value) const { return std::clamp(value, low, high) - low; }
};

// The piece and the stack.
constexpr OneHot pose{0, 4 * piece_count - 1};
constexpr OneHot next_piece{0, piece_count - 1};
constexpr OneHot piece_x{0, board_width - 1};
constexpr OneHot rows_to_fall{0, 11};
constexpr OneHot stack_height{0, 19};
// What the landing would do.
constexpr OneHot landing_depth{0, 7};
constexpr OneHot new_holes{-1, 3};
constexpr OneHot new_roughness{-6, 7};
constexpr OneHot lines{0, 4};
// For each column, however far from the piece.
constexpr int far_reach = board_width - 1;
constexpr OneHot column_height{-4, 4};
constexpr OneHot hole_cover{1, 3};
// Whether each cell around the landing is a hole, which the piece might slide into.
constexpr int window_reach = 3;
constexpr int window_rows = 2;
// For each near column, the step up to its right neighbour, and how it lies between both. Which shapes are
// good depends wholly on the piece, so each piece has a set of these to itself.
constexpr int near_reach = 5;
constexpr OneHot step{-3, 3};
constexpr OneHot side{-2, 2};
constexpr OneHot relief{0, side.size() * side.size() - 1};

constexpr int inputs_per_piece = (2 * near_reach + 1) * (step.size() + relief.size());
constexpr int input_count = pose.size() + next_piece.size() + piece_x.size() + rows_to_fall.size() +
                            stack_height.size() + landing_depth.size() + new_holes.size() +
                            new_roughness.size() + lines.size() +
                            (2 * far_reach + 1) * (column_height.size() + hole_cover.size()) +
                            (2 * window_reach + 1) * (2 * window_rows + 1) + piece_count * inputs_per_piece;

void encode(const KeysGame& game, std::span<float> row) {
  std::ranges::fill(row, 0.0F);
  auto group = row.begin();
  const auto write = [&](OneHot one_hot, int value, bool present = true) {
    group[one_hot.place(value)] = present ? 1 : 0;
    group += one_hot.size();
  };

  const Board& board = game.board();
  const Placement piece = game.piece();
  const Placement landing = game.landing();
  write(pose, 4 * ordinal(piece.piece) + ordinal(piece.rotation));
  write(next_piece, ordinal(game.previews().front()));
  write(piece_x, piece.x);
  write(rows_to_fall, piece.y - landing.y);
  write(stack_height, board.height());

  Board landed = board;
  const KeysLock lock = measured_lock(landed, landing);
  const int ground = landing.y + shape(landing).bottom;
  write(landing_depth, board.height() - ground);
  write(new_holes, lock.holes);
  write(new_roughness, lock.roughness);
  write(lines, std::popcount(lock.cleared));

  const auto inside = [](int x) { return x >= 0 && x < board_width; };
  // Walls are full columns.
  const auto column = [&](int x) { return inside(x) ? board.columns()[x] : ~Column{0}; };
  const auto top = [&](int x) { return height(column(x)); };
  for (int x = piece.x - far_reach; x <= piece.x + far_reach; ++x) {
    write(column_height, top(x) - ground, inside(x));
    write(hole_cover, top(x) - height(holes(column(x))), holes(column(x)) != 0);
  }

  for (int x = piece.x - window_reach; x <= piece.x + window_reach; ++x) {
    const Column from_window = holes(column(x)) << window_rows >> ground;
    for (int y = 0; y <= 2 * window_rows; ++y) *group++ = static_cast<float>(from_window >> y & 1);
  }

  group += std::ptrdiff_t{ordinal(piece.piece)} * inputs_per_piece;
  for (int x = piece.x - near_reach; x <= piece.x + near_reach; ++x) {
    const int to_left = top(x - 1) - top(x);
    const int to_right = top(x + 1) - top(x);
    write(step, to_right, inside(x));
    write(relief, side.size() * side.place(to_left) + side.place(to_right), inside(x));
  }
}

}  // namespace

extern const Encoder keys_centred{.name = "keys-centred",
                                  .game = "keys",
                                  .inputs = input_count,
                                  .outputs = KeysGame::actions,
                                  .meaning = Meaning::q,
                                  .play = {.max_lines = 100},
                                  .encode = encode};

}  // namespace afterstate
