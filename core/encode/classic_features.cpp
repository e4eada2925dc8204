// The standard features of the classic game, taken after lines clear. The two encoders count wells
// differently, as the papers that published their weights did. Several boards are measured at once, one in
// each lane of a vector.
#include "core/encode/encoder.hpp"
#include "core/game/classic.hpp"
#include "core/simd.hpp"

namespace afterstate {
namespace {

constexpr std::array<std::string_view, 9> feature_names{
    "Landing height", "Eroded cells", "Row transitions", "Column transitions", "Holes",
    "Wells",          "Hole depth",   "Rows with holes", "Diversity"};

enum class Wells : std::uint8_t { by_cell, by_well };

/// One column, or one count, of each of several boards. Classic boards are low enough for a float to hold a
/// column exactly, and its exponent then tells the top cell.
using Lanes = Vector<std::int32_t>;

constexpr int mantissa_bits = 23;
constexpr int exponent_of_one = 127;

Lanes exponent(Lanes cells) {
  return xsimd::bitwise_cast<std::int32_t>(xsimd::to_float(cells)) >> mantissa_bits;
}

/// 2 to the power that this exponent stands for, rounded down.
Lanes power(Lanes exponent) { return xsimd::to_int(xsimd::bitwise_cast<float>(exponent << mantissa_bits)); }

/// The height, plus the exponent of one.
Lanes level(Lanes cells) { return xsimd::max(exponent(cells) + 1, Lanes(exponent_of_one)); }

Lanes under(Lanes level) { return power(level) - 1; }

/// Adds up the bits of many words. Until the end it keeps a sum for each byte, which has room for 31 words.
class BitCount {
 public:
  void add(Lanes bits) {
    bits -= bits >> 1 & Lanes(0x555555);
    bits = (bits & Lanes(0x333333)) + (bits >> 2 & Lanes(0x333333));
    bytes_ += (bits + (bits >> 4)) & Lanes(0x0f0f0f);
  }

  [[nodiscard]] Lanes total() const {
    return (bytes_ & Lanes(0xff)) + (bytes_ >> 8 & Lanes(0xff)) + (bytes_ >> 16);
  }

 private:
  Lanes bytes_{0};
};

Lanes bit_count(Lanes bits) {
  BitCount count;
  count.add(bits);
  return count.total();
}

/// A well cell is empty with both sides filled, and its depth is its distance from the next filled cell
/// below. Either every well cell adds its depth, or only the top one of each shaft counts, and adds 1 + 2 +
/// ... + its depth.
template <Wells Counted>
Lanes wells(Lanes left, Lanes column, Lanes right) {
  Lanes sum(0);
  for (Lanes cells = left & right & ~column; any_bit(cells);) {
    const Lanes top = level(cells);
    const Lanes floor = level(column & under(top));
    const Lanes depth = top - floor;
    sum += Counted == Wells::by_cell ? depth : depth * (depth + 1) >> 1;
    cells &= Counted == Wells::by_cell ? under(top) >> 1 : under(floor);
  }
  return sum;
}

using Counts = std::array<std::int32_t, Lanes::size>;
/// The features that are counted on the board, from row transitions to diversity.
constexpr std::size_t board_feature_count = 7;

template <Wells Counted>
std::array<Lanes, board_feature_count> board_features(const std::array<Counts, board_width>& columns,
                                                      int rows) {
  const Lanes wall(static_cast<int>(below(rows)));
  BitCount row_changes;
  BitCount column_changes;
  BitCount hole_cells;
  BitCount covering;
  Lanes well_sum(0);
  Lanes holed_rows(0);
  Lanes steps(0);
  Lanes left = wall;
  Lanes left_level(0);
  for (int x = 0; x < board_width; ++x) {
    const Lanes column = Lanes::load_unaligned(columns[x].data());
    const Lanes top = level(column);
    const Lanes gaps = under(top) ^ column;
    row_changes.add(column ^ left);
    column_changes.add(column ^ (column << 1 | Lanes(1)));
    hole_cells.add(gaps);
    // Adding one carries through a column's solid base and clears it.
    covering.add(column & (column + 1));
    holed_rows |= gaps;
    well_sum += wells<Counted>(left, column,
                               x + 1 < board_width ? Lanes::load_unaligned(columns[x + 1].data()) : wall);
    // Steps of -2 to 2 are bits 0 to 4.
    if (x > 0) steps |= power(top - left_level + (exponent_of_one + 2));
    left = column;
    left_level = top;
  }
  row_changes.add(left ^ wall);
  return {row_changes.total(), column_changes.total(), hole_cells.total(),          well_sum,
          covering.total(),    bit_count(holed_rows),  bit_count(steps & Lanes(31))};
}

float eroded_cells(const Afterstate& child) {
  if (child.clear.lines == 0) return 0;
  int own = 0;
  for (const Cell cell : cells(child.placement)) own += static_cast<int>(child.clear.rows >> cell.y & 1);
  return static_cast<float>(child.clear.lines * own);
}

template <Wells Counted>
void encode(Parent parent, std::span<const Afterstate> children, Inputs& inputs) {
  constexpr std::size_t used = Counted == Wells::by_well ? board_feature_count : board_feature_count - 1;
  // All of a piece's drops are laid out before any is read, since a vector would have to wait for fresh
  // stores.
  std::array<std::array<Counts, board_width>, whole_vectors<std::int32_t>(max_drops) / Lanes::size> groups;
  for (constexpr std::size_t room = sizeof groups / sizeof groups[0] * Lanes::size; !children.empty();) {
    const std::size_t count = std::min(room, children.size());
    groups[(count - 1) / Lanes::size] = {};
    for (std::size_t i = 0; i < count; ++i) {
      for (int x = 0; x < board_width; ++x)
        groups[i / Lanes::size][x][i % Lanes::size] = static_cast<int>(children[i].board.columns()[x]);
    }
    std::array<std::array<float, Lanes::size>, board_feature_count> features;
    for (std::size_t i = 0; i < count; ++i) {
      if (i % Lanes::size == 0) {
        const std::array counts = board_features<Counted>(groups[i / Lanes::size], parent.height);
        for (std::size_t f = 0; f < used; ++f) xsimd::to_float(counts[f]).store_unaligned(features[f].data());
      }
      const Afterstate& child = children[i];
      const Shape& form = shape(child.placement);
      const std::span<float> row = inputs.add_dense();
      row[0] = static_cast<float>(2 * child.placement.y + form.bottom + form.top) / 2;
      row[1] = eroded_cells(child);
      for (std::size_t f = 0; f < used; ++f) row[2 + f] = features[f][i % Lanes::size];
    }
    children = children.subspan(count);
  }
}

constexpr Encoder classic_encoder(std::string_view name, int features, EncodeAfterstates function) {
  return {.name = name,
          .game = "classic",
          .inputs = features,
          .outputs = 1,
          .meaning = Meaning::score,
          .play = {.height = usual_classic_height},
          .encode = function,
          .features = std::span(feature_names).first(features)};
}

}  // namespace

extern const Encoder classic_bcts = classic_encoder("classic-bcts", 8, encode<Wells::by_cell>);
extern const Encoder classic_dt = classic_encoder("classic-dt", 9, encode<Wells::by_well>);

}  // namespace afterstate
