#include "core/game/game.hpp"

#include <set>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators_range.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "core/game/motion.hpp"
#include "core/game/movegen.hpp"
#include "core/model/output.hpp"
#include "tests/core/boards.hpp"

using namespace afterstate;
using Catch::Matchers::ContainsSubstring;

namespace {

Game game_on(const Board& board, std::string_view queue) {
  return {{.board = board, .queue = parse_pieces(queue)}, 1, Scoring::guideline};
}

/// `rows` rows that lack only the rightmost column.
Board well(int rows) {
  Board board;
  board.raise(rows, 9);
  return board;
}

constexpr Placement into_well = placed(Piece::i, Rotation::east, 9, 2);

int cell_count(const Board& board) {
  int count = 0;
  for (const Column column : board.columns()) count += std::popcount(column);
  return count;
}

std::string first_pieces(Seed seed, int count) {
  Bag bag = full_bag;
  Random random{seed};
  std::string text;
  while (count-- > 0) text += letter(draw(bag, random));
  return text;
}

}  // namespace

TEST_CASE("the generator is SplitMix64") {
  Random random{1234567};
  CHECK(random.next() == 6457827717110365317U);
  CHECK(random.next() == 3203168211198807973U);
}

TEST_CASE("a seed fixes the pieces, seven different ones at a time") {
  CHECK(first_pieces(1, 14) == "LSZOTJILOSTJIZ");
  const std::string pieces = first_pieces(GENERATE(range(2, 6)), 70);
  for (std::size_t at = 0; at < pieces.size(); at += 7) {
    const std::string bag = pieces.substr(at, 7);
    CHECK(std::set(bag.begin(), bag.end()).size() == 7);
  }
}

TEST_CASE("users', training and held-out seeds never meet") {
  for (std::uint64_t i = 0; i < 100; ++i) {
    CHECK(training_seed(i, i) > max_seed);
    CHECK(training_seed(i, i) < held_out_seed(0));
  }
}

TEST_CASE("a position shows only the previews asked for, and the bag after them") {
  Game game(1);
  CHECK(game.position(5).queue.size() == 6);
  CHECK(game.position(0).queue.size() == 2);
  game.hold();
  const Position seen = game.position(0);
  REQUIRE(seen.queue.size() == 1);
  CHECK(seen.bag == without(without(full_bag, seen.hold.value()), seen.queue[0]));
}

TEST_CASE("each piece may be held once") {
  Game game = game_on({}, "IOTL");
  CHECK(game.hold());
  CHECK(game.current() == Piece::o);
  CHECK_FALSE(game.hold());
  CHECK_FALSE(game.allows(placed(Piece::i, Rotation::north, 4, 0)));
  game.play(placed(Piece::o, Rotation::north, 0, 0));
  CHECK(game.allows(placed(Piece::i, Rotation::north, 4, 0)));
  game.play(placed(Piece::i, Rotation::north, 4, 0));
  CHECK(game.position().hold == Piece::t);
  CHECK(game.current() == Piece::l);
}

TEST_CASE("an attack cancels the oldest pending rows first, and the rest is sent") {
  Game game = game_on(well(9), "IIO");
  game.receive(3);
  game.receive(2);
  const Outcome first = game.play(into_well);
  CHECK(first.sent == 0);
  CHECK(first.risen == 0);
  CHECK(game.position().pending == 1);
  CHECK(game.play(into_well).sent == 4);  // A quad and back-to-back, less the row that was left.
  CHECK(game.totals().attack == 9);
}

TEST_CASE("garbage rises after a lock that clears nothing, each attack with one hole, 20 rows at most") {
  Game game = game_on({}, "OOO");
  game.receive(3);
  game.receive(19);
  CHECK(game.play(placed(Piece::o, Rotation::north, 0, 0)).risen == 20);
  CHECK(game.position().pending == 2);
  const auto& rows = game.board().rows();
  CHECK(std::popcount(rows[0]) == 9);
  CHECK(std::count(rows.begin(), rows.begin() + 17, rows[0]) == 17);
  CHECK(std::count(rows.begin() + 17, rows.begin() + 20, rows[17]) == 3);
  CHECK(rows[20] == 0b11);
  CHECK_FALSE(game.lost());
}

TEST_CASE("a piece spawns one row up when it must, and the game is lost when it cannot") {
  CHECK(spawn(well(19), Piece::t) == placed(Piece::t, Rotation::north, 4, 19));
  CHECK(spawn(well(20), Piece::t) == placed(Piece::t, Rotation::north, 4, 20));
  CHECK(game_on(well(21), "T").lost());
}

TEST_CASE("garbage rises before the next piece spawns, unless a line clears") {
  Game game = game_on(well(18), "IO");
  game.receive(20);
  SECTION("clearing") {
    game.play(into_well);
    CHECK_FALSE(game.lost());
  }
  SECTION("not clearing") {
    game.play(placed(Piece::i, Rotation::north, 1, 18));
    CHECK(game.lost());
  }
}

TEST_CASE("a piece that locks wholly above the visible rows loses, and one that is partly in them does not") {
  Board tower;
  for (int y = 0; y < 19; ++y) tower.fill(0, y);
  Game game = game_on(tower, "OO");
  game.play(placed(Piece::o, Rotation::north, 0, 19));
  CHECK_FALSE(game.lost());
  tower.fill(0, 19);
  game = game_on(tower, "OO");
  game.play(placed(Piece::o, Rotation::north, 0, 20));
  CHECK(game.lost());
}

TEST_CASE("garbage that pushes a cell out of the board loses") {
  Board tower;
  for (int y = 0; y < 20; ++y) tower.fill(0, y);
  const int rows = GENERATE(12, 13);
  Game game = game_on(tower, "OO");
  game.receive(rows);
  game.play(placed(Piece::o, Rotation::north, 8, 0));
  CHECK(game.lost() == (rows == 13));
}

TEST_CASE("cells are conserved, and rows, columns and paint agree") {
  Random random{static_cast<Seed>(GENERATE(range(1, 9)))};
  Game game(random.next());
  std::int64_t garbage_rows = 0;
  Placements placements;
  while (!game.lost() && game.board().height() < 18) {
    if (random.below(10) == 0) game.receive(1);
    find_placements(game.board(), game.current(), placements);
    garbage_rows += game.play(*std::ranges::min_element(placements, {}, &Placement::y)).risen;
    const Totals totals = game.totals();
    REQUIRE(cell_count(game.board()) == 4 * totals.pieces + 9 * garbage_rows - 10 * totals.lines);

    std::string painted;
    for (const std::string& row : game.paint().rows(game.board().height())) painted.insert(0, row + '\n');
    std::ranges::replace_if(painted, [](char cell) { return std::isalpha(cell) != 0; }, '#');
    REQUIRE(painted == to_string(game.board()));
    REQUIRE(parse_board(painted) == game.board());
  }
}

TEST_CASE("rewards of one a line add up to the rows that have left the board") {
  const Rewards one_a_line{.lines = {0, 1, 2, 3, 4}};
  const int rows = GENERATE(range(1, 9));
  Game game = game_on(well(rows), "II");
  float earned = reward(one_a_line, game.play(into_well).clear, 0);
  if (rows > 4) earned += reward(one_a_line, game.play(into_well).clear, 0);
  CHECK(earned == static_cast<float>(rows));
  CHECK(game.totals().lines == rows);
  CHECK(cell_count(game.board()) == 4 * game.totals().pieces - rows);
}

TEST_CASE("a board reads the same however it was saved, and a bad row is named") {
  CHECK(parse_board("\xEF\xBB\xBF#.........\r\n\r\n  ##........ \r\n") ==
        drawn({"#.........", "##........"}));
  CHECK_THROWS_WITH(parse_board("..........\n....x....."), ContainsSubstring("row 2"));
  CHECK_THROWS_WITH(parse_board("........."), ContainsSubstring("row 1"));
}
