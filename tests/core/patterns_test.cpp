#include <catch2/catch_test_macros.hpp>

#include "core/encode/encoder.hpp"
#include "tests/core/boards.hpp"

using namespace afterstate;

namespace {

std::vector<Index> encoded(const Encoder& encoder, const Afterstate& state, int height) {
  Inputs inputs;
  inputs.reset(encoder.inputs);
  std::get<EncodeAfterstates>(encoder.encode)({state.board, height}, {&state, 1}, inputs);
  return {inputs.sparse(0).begin(), inputs.sparse(0).end()};
}

/// The indices that fall in one table, counted from its start.
std::vector<int> in_table(const Encoder& encoder, const std::vector<Index>& indices, std::size_t table) {
  std::vector<int> entries;
  for (const Index index : indices) {
    const int entry = index - first_index(encoder.tables, table);
    if (entry >= 0 && entry < encoder.tables[table].size) entries.push_back(entry);
  }
  return entries;
}

}  // namespace

TEST_CASE("modern-sparse names the patterns of a drawn board") {
  const Encoder& encoder = find_encoder("modern-sparse");
  const Afterstate state{.board = drawn({"####......",  //
                                         "###...####",  //
                                         "####.#####"}),
                         .streak = {.combo = 1, .back_to_back = true},
                         .spare = Piece::t,
                         .bag = 5,
                         .pending = 2};
  const std::vector<Index> indices = encoded(encoder, state, 20);
  const auto table = [&](std::size_t number) { return in_table(encoder, indices, number); };
  using List = std::vector<int>;
  CHECK(table(0) == List{3, 27, 51, 75, 96, 121, 146, 170, 194, 218});
  CHECK(table(1)[2] == 2 * 343 + 3 * 49 + 0 * 7 + 4);  // Level, three down, one up.
  CHECK(table(2) == List{2 * 8 + 7});
  CHECK(table(3) == List{5});
  CHECK(table(4) == List{5});
  CHECK(table(5) == List{1});
  CHECK(table(6) == List{1});
  CHECK(table(7) == List{5});
  CHECK(table(8) == List{5});
  CHECK(table(9) == List{0b1111101111, 1024 + 0b1111000111, 0b0000001111});
  CHECK(table(10) ==
        List{3 * 144 + 0 * 36 + 4 * 6 + 1});  // Covered once, the left two up, the right one down.
}

TEST_CASE("sparse encoders stay within their tables on any board") {
  Random random{1};
  for (const Encoder* encoder : encoders()) {
    for (int trial = 0; is_sparse(*encoder) && trial < 300; ++trial) {
      const int height = encoder->game == "modern" ? 1 + trial % board_height : 4 + trial % 17;
      const Afterstate state{
          .board = ragged(random, 1 + random.below(height)),
          .streak = {.combo = static_cast<std::uint8_t>(trial), .quads = true, .back_to_back = true},
          .bag = full_bag,
          .pending = trial};
      const std::vector<Index> indices = encoded(*encoder, state, height);
      std::size_t accounted = 0;
      for (std::size_t table = 0; table < encoder->tables.size(); ++table) {
        const auto picked = std::ssize(in_table(*encoder, indices, table));
        REQUIRE(picked <= encoder->tables[table].picks);
        accounted += picked;
      }
      REQUIRE(accounted == indices.size());
    }
  }
}
