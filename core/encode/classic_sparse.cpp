// A classic afterstate as local patterns. There are no tucks in this game, so it looks harder at buried
// holes.
#include "core/encode/patterns.hpp"
#include "core/encode/stack_measures.hpp"
#include "core/game/classic.hpp"

namespace afterstate {
namespace {

constexpr int column_depth = 7;
constexpr int column_patterns = 1 << column_depth;

constexpr Table column_table{board_width * column_patterns, board_width};
constexpr Table room_table{21, 1};
constexpr Table hole_table{48, 1};
constexpr Table holed_row_table{20, 1};
constexpr Table transition_table{48, 1};
constexpr Table cover_table{96, 1};

constexpr std::array tables{height_table,     surface_table,    row_table,  top_hole_table,
                            column_table,     room_table,       hole_table, holed_row_table,
                            transition_table, transition_table, cover_table};

template <std::size_t Number>
constexpr int first = first_index(tables, Number);

/// The seven cells under the top one of a column, with the floor filled.
Index column_index(Column column, int x) {
  const Column on_floor = column << column_depth | below(column_depth);
  return static_cast<Index>(first<4> + x * column_patterns +
                            (on_floor >> (height(column) - 1) & below(column_depth)));
}

Index* write(const Board& board, const Outline& outline, int rows, Index* out) {
  *out++ = counted(first<5>, room_table, rows - outline.top);
  *out++ = counted(first<6>, hole_table, outline.hole_count);
  *out++ = counted(first<7>, holed_row_table, std::popcount(outline.holed_rows));
  // Transitions come in pairs, beyond the two that every row and the one that every column has.
  *out++ =
      counted(first<8>, transition_table, std::max(row_transitions(board, outline.top) / 2 - outline.top, 0));
  *out++ = counted(first<9>, transition_table, (column_transitions(board) - board_width) / 2);
  *out++ = counted(first<10>, cover_table, covering_cells(board));
  const std::array top_holes = top_hole_indices(outline, first<3>);
  for (int x = 0; x < board_width; ++x) {
    if (top_holes[x] == 0) continue;
    *out++ = column_index(board.columns()[x], x);
    *out++ = top_holes[x];
  }
  out = write_heights(outline, first<0>, out);
  out = write_surface(outline, first<1>, out);
  return write_rows(board, outline, first<2>, out);
}

void encode(Parent parent, std::span<const Afterstate> children, Inputs& inputs) {
  add_patterns(children, inputs, [&](const Afterstate& child, const Outline& outline, Index* out) {
    return write(child.board, outline, parent.height, out);
  });
}

}  // namespace

extern const Encoder classic_sparse{.name = "classic-sparse",
                                    .game = "classic",
                                    .inputs = total_picks(tables),
                                    .outputs = 1,
                                    .meaning = Meaning::log_risk,
                                    .play = {.height = usual_classic_height},
                                    .encode = encode,
                                    .tables = tables};

}  // namespace afterstate
