// The hand-made features of the evolved agents, taken after lines clear.
#include <algorithm>
#include <cstdlib>

#include "core/encode/encoder.hpp"
#include "core/encode/stack_measures.hpp"
#include "core/game/motion.hpp"

namespace afterstate {
namespace {

/// The measures of a stack, in the order of the network's inputs.
enum Measure : std::uint8_t {
  /// A hole is open if a run of holes in its row leads to an uncovered empty cell.
  open_holes,
  closed_holes,
  max_height,
  min_height,
  /// The sum, and the largest, of the nine differences in height.
  roughness,
  max_roughness,
  /// Columns at least three below both neighbours; the walls are high.
  pillars,
  /// Filled cells with a hole below.
  cover,
  right_height,
  measure_count,
};
using Measures = std::array<int, measure_count>;

Measures measure(const Board& board) {
  constexpr int wall = 2 * board_height;
  const auto& columns = board.columns();
  Measures result{};
  result[max_height] = board.height();
  result[min_height] = board_height;
  result[cover] = covering_cells(board);
  result[right_height] = height(columns.back());

  // Open air spreads sideways through empty cells: first from the left, then from the right.
  std::array<Column, board_width> gaps;
  std::array<Column, board_width> from_left;
  Column air = 0;
  int left = wall;
  int here = height(columns[0]);
  for (int x = 0; x < board_width; ++x) {
    const int right = x + 1 < board_width ? height(columns[x + 1]) : wall;
    const int step = right == wall ? 0 : std::abs(right - here);
    result[min_height] = std::min(result[min_height], here);
    result[roughness] += step;
    result[max_roughness] = std::max(result[max_roughness], step);
    result[pillars] += std::min(left, right) - here >= 3 ? 1 : 0;
    gaps[x] = below(here) & ~columns[x];
    from_left[x] = air = ~below(here) | (air & gaps[x]);
    left = here;
    here = right;
  }
  air = 0;
  for (int x = board_width - 1; x >= 0; --x) {
    air = from_left[x] | (air & gaps[x]);
    result[open_holes] += std::popcount(gaps[x] & air);
    result[closed_holes] += std::popcount(gaps[x] & ~air);
  }
  return result;
}

/// The piece's top row, before lines clear.
float altitude(Placement placement) { return static_cast<float>(placement.y + shape(placement).top); }

void encode_linear(Parent parent, std::span<const Afterstate> children, Inputs& inputs) {
  const Measures before = measure(parent.board);
  for (const Afterstate& child : children) {
    const Measures after = measure(child.board);
    float* out = inputs.add_dense().data();
    for (const Measure m : {open_holes, closed_holes, max_height, roughness, max_roughness, pillars, cover}) {
      *out++ = static_cast<float>(after[m] - before[m]);
    }
    *out++ = static_cast<float>(child.clear.lines % 4);
    *out++ = child.clear.lines == 4 ? 4 : 0;
    *out = altitude(child.placement);
  }
}

void encode_neural(Parent parent, std::span<const Afterstate> children, Inputs& inputs) {
  const Measures before = measure(parent.board);
  for (const Afterstate& child : children) {
    const Measures after = measure(child.board);
    float* out = inputs.add_dense().data();
    for (int m = 0; m < measure_count; ++m) *out++ = static_cast<float>(after[m] - before[m]);
    for (const int value : after) *out++ = static_cast<float>(value);
    *out++ = altitude(child.placement);
    *out = child.clear.lines;
  }
}

constexpr std::array<std::string_view, 10> linear_names{"Change in open holes",
                                                        "Change in closed holes",
                                                        "Change in maximum height",
                                                        "Change in roughness",
                                                        "Change in largest step",
                                                        "Change in pillars",
                                                        "Change in cover",
                                                        "Lines, if 1 to 3",
                                                        "Lines, if 4",
                                                        "Altitude"};

constexpr std::array<std::string_view, 20> neural_names{"Change in open holes",
                                                        "Change in closed holes",
                                                        "Change in maximum height",
                                                        "Change in minimum height",
                                                        "Change in roughness",
                                                        "Change in largest step",
                                                        "Change in pillars",
                                                        "Change in cover",
                                                        "Change in rightmost height",
                                                        "Open holes",
                                                        "Closed holes",
                                                        "Maximum height",
                                                        "Minimum height",
                                                        "Roughness",
                                                        "Largest step",
                                                        "Pillars",
                                                        "Cover",
                                                        "Rightmost height",
                                                        "Altitude",
                                                        "Lines"};

constexpr Encoder modern_encoder(std::string_view name, std::span<const std::string_view> features,
                                 EncodeAfterstates function) {
  return {.name = name,
          .game = "modern",
          .inputs = static_cast<int>(features.size()),
          .outputs = 1,
          .meaning = Meaning::score,
          .play = {.max_lines = 10000, .scoring = Scoring::plain},
          .encode = function,
          .features = features};
}

}  // namespace

extern const Encoder modern_linear = modern_encoder("modern-linear", linear_names, encode_linear);
extern const Encoder modern_neural = modern_encoder("modern-neural", neural_names, encode_neural);

}  // namespace afterstate
