// The flagship's view of a modern afterstate: local patterns of the stack, the pieces to come, and the
// garbage.
#include "core/encode/patterns.hpp"

namespace afterstate {
namespace {

/// The seven pieces and "unknown".
constexpr int piece_levels = piece_count + 1;
constexpr int combo_levels = 8;

constexpr Table piece_table{piece_levels * piece_levels, 1};
constexpr Table bag_table{full_bag + 1, 1};
constexpr Table streak_table{combo_levels * 4, 1};
constexpr Table hole_table{32, 1};
constexpr Table holed_row_table{20, 1};
constexpr Table danger_table{28, 1};
constexpr Table pending_table{2 * 16, 1};

constexpr std::array tables{height_table,  surface_table, piece_table,     bag_table,
                            streak_table,  hole_table,    holed_row_table, danger_table,
                            pending_table, row_table,     top_hole_table};

template <std::size_t Number>
constexpr int first = first_index(tables, Number);

int piece_level(std::optional<Piece> piece) { return piece ? ordinal(*piece) : piece_count; }

Index* write(const Afterstate& after, const Outline& outline, Index* out) {
  const Streak streak = after.streak;
  const int run = std::min<int>(streak.combo, combo_levels - 1) * 4 + (streak.quads ? 2 : 0) +
                  (streak.back_to_back ? 1 : 0);
  const std::array top_holes = top_hole_indices(outline, first<10>);
  // A zero is written over by the next index, which saves a branch that no processor could predict.
  for (int x = 0; x < board_width; ++x) {
    *out = top_holes[x];
    out += top_holes[x] != 0 ? 1 : 0;
  }
  *out++ = static_cast<Index>(first<2> + piece_level(after.spare) * piece_levels + piece_level(after.next));
  *out++ = static_cast<Index>(first<3> + after.bag);
  *out++ = static_cast<Index>(first<4> + run);
  *out++ = counted(first<5>, hole_table, outline.hole_count);
  *out++ = counted(first<6>, holed_row_table, std::popcount(outline.holed_rows));
  *out++ = counted(first<7>, danger_table, outline.top + after.pending);
  // Pending rows can still be cancelled after a clear; otherwise they are about to rise.
  *out++ = counted(first<8>, pending_table, 2 * std::min(after.pending, 15) + (streak.combo > 0 ? 1 : 0));
  out = write_heights(outline, first<0>, out);
  out = write_surface(outline, first<1>, out);
  return write_rows(after.board, outline, first<9>, out);
}

void encode(Parent /*parent*/, std::span<const Afterstate> children, Inputs& inputs) {
  add_patterns(children, inputs, [](const Afterstate& child, const Outline& outline, Index* out) {
    return write(child, outline, out);
  });
}

}  // namespace

extern const Encoder modern_sparse{.name = "modern-sparse",
                                   .game = "modern",
                                   .inputs = total_picks(tables),
                                   .outputs = 1,
                                   .meaning = Meaning::value,
                                   .play = {.max_lines = 10000, .previews = preview_count, .width = 32},
                                   .encode = encode,
                                   .tables = tables};

}  // namespace afterstate
