// The standard features of the classic game, taken after lines clear. The two encoders count wells
// differently, as the papers that published their weights did.
#include "core/encode/encoder.hpp"
#include "core/encode/stack_measures.hpp"

namespace afterstate {
namespace {

constexpr std::array<std::string_view, 9> feature_names{
    "Landing height", "Eroded cells", "Row transitions", "Column transitions", "Holes",
    "Wells",          "Hole depth",   "Rows with holes", "Diversity"};

enum class Wells : std::uint8_t { by_cell, by_well };

/// A well cell is empty with both sides filled, and its depth is its distance from the next filled cell
/// below. Either every well cell adds its depth, or only the top one of each shaft counts, and adds 1 + 2 +
/// ... + its depth.
template <Wells Counted>
int wells(const Board& board, int rows) {
  const auto& columns = board.columns();
  int sum = 0;
  for (int x = 0; x < board_width; ++x) {
    const Column left = x == 0 ? below(rows) : columns[x - 1];
    const Column right = x == board_width - 1 ? below(rows) : columns[x + 1];
    for (Column cells = left & right & ~columns[x]; cells != 0;) {
      const int top = height(cells);
      const int floor = height(columns[x] & below(top));
      const int depth = top - floor;
      sum += Counted == Wells::by_cell ? depth : depth * (depth + 1) / 2;
      cells &= below(Counted == Wells::by_cell ? top - 1 : floor);
    }
  }
  return sum;
}

/// How many of the steps -2 to 2 occur between neighbouring columns.
int diversity(const Board& board) {
  std::uint64_t steps = 0;
  for (int x = 1; x < board_width; ++x) {
    steps |= std::uint64_t{1} << (height(board.columns()[x]) - height(board.columns()[x - 1]) + 32);
  }
  return std::popcount(steps >> 30 & 0b11111);
}

template <Wells Counted>
void encode(Parent parent, std::span<const Afterstate> children, Inputs& inputs) {
  for (const Afterstate& child : children) {
    const Shape& form = shape(child.placement);
    int eroded = 0;
    for (const Cell cell : form.cells)
      eroded += static_cast<int>(child.clear.rows >> (child.placement.y + cell.y) & 1);
    int hole_count = 0;
    Column holed_rows = 0;
    for (const Column column : child.board.columns()) {
      hole_count += std::popcount(holes(column));
      holed_rows |= holes(column);
    }

    const std::span<float> row = inputs.add_dense();
    row[0] = static_cast<float>(2 * child.placement.y + form.bottom + form.top) / 2;
    row[1] = static_cast<float>(child.clear.lines * eroded);
    row[2] = static_cast<float>(row_transitions(child.board, parent.height));
    row[3] = static_cast<float>(column_transitions(child.board));
    row[4] = static_cast<float>(hole_count);
    row[5] = static_cast<float>(wells<Counted>(child.board, parent.height));
    row[6] = static_cast<float>(covering_cells(child.board));
    row[7] = static_cast<float>(std::popcount(holed_rows));
    if constexpr (Counted == Wells::by_well) row[8] = static_cast<float>(diversity(child.board));
  }
}

constexpr Encoder classic_encoder(std::string_view name, int features, EncodeAfterstates function) {
  return {.name = name,
          .game = "classic",
          .inputs = features,
          .outputs = 1,
          .meaning = Meaning::score,
          .encode = function,
          .features = std::span(feature_names).first(features)};
}

}  // namespace

extern const Encoder classic_bcts = classic_encoder("classic-bcts", 8, encode<Wells::by_cell>);
extern const Encoder classic_dt = classic_encoder("classic-dt", 9, encode<Wells::by_well>);

}  // namespace afterstate
