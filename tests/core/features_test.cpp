#include <set>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "core/encode/encoder.hpp"
#include "tests/core/boards.hpp"

using namespace afterstate;

namespace {

/// An encoder's inputs for one placement, by name.
class Features {
 public:
  Features(std::string_view name, const Board& before, Placement placement) : encoder_(find_encoder(name)) {
    REQUIRE(before.fits(placement));
    Afterstate after{.board = before, .placement = placement};
    after.clear = lock(after.board, after.streak, placement);
    inputs_.reset(encoder_.inputs);
    std::get<EncodeAfterstates>(encoder_.encode)({before, 10}, {&after, 1}, inputs_);
  }

  float operator[](std::string_view feature) const {
    return inputs_.dense(0)[choose("feature", feature, encoder_.features)];
  }

 private:
  const Encoder& encoder_;
  Inputs inputs_;
};

/// The features of a drawn board itself: a flat I finishes a row under it, which clears.
Features features_of(std::string_view name, const Board& board) {
  return {name, parse_board(to_string(board) + "....######"), placed(Piece::i, Rotation::north, 1, 0)};
}

int wells_of_column(const Board& board, int x, int rows, bool by_well) {
  int sum = 0;
  for (int y = rows - 1; y >= 0; --y) {
    if (board.filled(x, y) || !board.filled(x - 1, y) || !board.filled(x + 1, y)) continue;
    int depth = 1;
    while (!board.filled(x, y - depth)) ++depth;
    sum += by_well ? depth * (depth + 1) / 2 : depth;
    if (by_well) y -= depth;
  }
  return sum;
}

/// The classic features from row transitions on, straight from their definitions.
std::vector<float> counted_plainly(const Board& board, int rows, bool by_well) {
  std::array<int, 5> counts{};
  auto& [along, up, hole_count, wells, cover] = counts;
  std::set<int> holed_rows;
  std::set<int> steps;
  for (int y = 0; y < rows; ++y) {
    for (int x = 0; x <= board_width; ++x) along += board.filled(x, y) != board.filled(x - 1, y) ? 1 : 0;
  }
  for (int x = 0; x < board_width; ++x) {
    const int top = height(board.columns()[x]);
    bool over_hole = false;
    for (int y = 0; y <= top; ++y) {
      up += board.filled(x, y) != board.filled(x, y - 1) ? 1 : 0;
      cover += over_hole && board.filled(x, y) ? 1 : 0;
      if (y == top || board.filled(x, y)) continue;
      over_hole = true;
      ++hole_count;
      holed_rows.insert(y);
    }
    wells += wells_of_column(board, x, rows, by_well);
    if (const int step = x > 0 ? top - height(board.columns()[x - 1]) : 3; std::abs(step) <= 2)
      steps.insert(step);
  }
  std::vector<float> features(counts.begin(), counts.end());
  features.push_back(static_cast<float>(holed_rows.size()));
  features.push_back(static_cast<float>(steps.size()));
  return features;
}

}  // namespace

TEST_CASE("a hole is open if a run of holes leads from it to open air, on either side") {
  const Features features = features_of("modern-neural", drawn({"###..##.##",  //
                                                                "#.....####",  //
                                                                ".#.####.##"}));
  CHECK(features["Open holes"] == 3);
  CHECK(features["Closed holes"] == 3);
}

TEST_CASE("heights, roughness, pillars and cover of a drawn board") {
  const Features features = features_of("modern-neural", drawn({".#...#....",  //
                                                                ".#.#.#....",  //
                                                                ".#.#.#..#.",  //
                                                                ".#.#....##",  //
                                                                ".###.##.##"}));
  // Heights: 0 5 1 4 0 5 1 0 3 2.
  CHECK(features["Maximum height"] == 5);
  CHECK(features["Minimum height"] == 0);
  CHECK(features["Rightmost height"] == 2);
  CHECK(features["Roughness"] == 5 + 4 + 3 + 4 + 5 + 4 + 1 + 3 + 1);
  CHECK(features["Largest step"] == 5);
  CHECK(features["Pillars"] == 3);
  CHECK(features["Cover"] == 3);
}

TEST_CASE("changes are taken across the placement, and altitude before lines clear") {
  const Board board = drawn({"##........"});
  const Placement overhanging = placed(Piece::o, Rotation::north, 1, 1);
  for (const std::string_view name : {"modern-linear", "modern-neural"}) {
    const Features features(name, board, overhanging);
    CHECK(features["Change in open holes"] == 1);
    CHECK(features["Change in closed holes"] == 0);
    CHECK(features["Change in maximum height"] == 2);
    CHECK(features["Change in roughness"] == 4);
    CHECK(features["Change in largest step"] == 2);
    CHECK(features["Change in pillars"] == 0);
    CHECK(features["Change in cover"] == 2);
    CHECK(features["Altitude"] == 2);
  }
}

TEST_CASE("the linear model tells a quad from smaller clears") {
  const Placement upright = placed(Piece::i, Rotation::east, 9, 2);
  for (const int rows : {3, 4}) {
    Board board;
    board.raise(rows, 9);
    const Features linear("modern-linear", board, upright);
    CHECK(linear["Lines, if 1 to 3"] == (rows == 3 ? 3 : 0));
    CHECK(linear["Lines, if 4"] == (rows == 4 ? 4 : 0));
    CHECK(linear["Change in pillars"] == -1);
    CHECK(linear["Altitude"] == 3);
    const Features neural("modern-neural", board, upright);
    CHECK(neural["Lines"] == static_cast<float>(rows));
    CHECK(neural["Change in minimum height"] == 0);
    CHECK(neural["Change in rightmost height"] == static_cast<float>(4 - rows));
  }
}

TEST_CASE("the classic features of a drawn board") {
  const Board board = drawn({"#.#.......",  //
                             "#.#...#...",  //
                             "..##..#..#",  //
                             "#.###...##"});
  const Features features = features_of("classic-dt", board);
  CHECK(features["Row transitions"] == 6 * 2 + 4 + 6 + 6 + 4);
  CHECK(features["Column transitions"] == 10 + 2 + 2);
  CHECK(features["Holes"] == 2);
  CHECK(features["Hole depth"] == 4);
  CHECK(features["Rows with holes"] == 2);
  // Heights: 4 0 4 2 1 0 3 0 1 2.
  CHECK(features["Diversity"] == 3);
  // The second column has well cells at depths 4, 3 and 1.
  CHECK(features["Wells"] == 1 + 2 + 3 + 4);
  CHECK(features_of("classic-bcts", board)["Wells"] == 4 + 3 + 1);
}

TEST_CASE("landing height is the middle of the piece, and eroded cells are its own") {
  const Features features("classic-dt", drawn({"########..", "#########."}),
                          placed(Piece::l, Rotation::west, 9, 1));
  CHECK(features["Landing height"] == 1);
  CHECK(features["Eroded cells"] == 1);
  const Features both("classic-dt", drawn({"########..", "########.."}),
                      placed(Piece::o, Rotation::north, 8, 0));
  CHECK(both["Landing height"] == 0.5F);
  CHECK(both["Eroded cells"] == 8);
}

TEST_CASE("the classic features of many boards at once are those counted cell by cell") {
  const int rows = GENERATE(4, 10, 20);
  Random random{static_cast<Seed>(rows)};
  std::vector<Afterstate> children(101);
  for (Afterstate& child : children) child.board = ragged(random, 1 + random.below(rows));
  const Encoder& encoder = find_encoder(GENERATE("classic-dt", "classic-bcts"));
  Inputs inputs;
  inputs.reset(encoder.inputs);
  std::get<EncodeAfterstates>(encoder.encode)({Board{}, rows}, children, inputs);

  REQUIRE(inputs.rows() == 101);
  for (int row = 0; row < inputs.rows(); ++row) {
    std::vector<float> expected = counted_plainly(children[row].board, rows, encoder.name == "classic-dt");
    expected.resize(encoder.inputs - 2);
    CAPTURE(children[row].board);
    REQUIRE(std::vector(inputs.dense(row).begin() + 2, inputs.dense(row).end()) == expected);
  }
}
