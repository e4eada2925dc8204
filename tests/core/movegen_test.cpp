#include "core/game/movegen.hpp"

#include <set>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators_range.hpp>

#include "core/agent/key_path.hpp"
#include "core/game/motion.hpp"
#include "tests/core/boards.hpp"

using namespace afterstate;

namespace {

/// A plain breadth-first search, one position at a time.
std::set<Placement> searched(const Board& board, Piece piece) {
  std::set<Placement> landed;
  const auto start = spawn(board, piece);
  if (!start) return landed;
  std::set<Placement> seen{*start};
  std::vector<Placement> queue{*start};
  for (std::size_t i = 0; i < queue.size(); ++i) {
    const Placement at = queue[i];
    if (!shifted(board, at, 0, -1)) landed.insert(canonical(at));
    for (const auto next : {shifted(board, at, -1, 0), shifted(board, at, 1, 0), shifted(board, at, 0, -1),
                            rotated(board, at, Turn::clockwise), rotated(board, at, Turn::anticlockwise)}) {
      if (next && seen.insert(*next).second) queue.push_back(*next);
    }
  }
  return landed;
}

std::vector<Placement> generated(const Board& board, Piece piece, Spins spins = Spins::told_apart) {
  Placements list;
  find_placements(board, piece, list, spins);
  std::vector<Placement> sorted(list.begin(), list.end());
  std::ranges::sort(sorted);
  return sorted;
}

}  // namespace

TEST_CASE("perft gives the counts of two independent engines") {
  const auto check = [](std::string_view queue, std::initializer_list<std::uint64_t> counts) {
    std::size_t depth = 0;
    for (const std::uint64_t count : counts)
      CHECK(perft(Board{}, parse_pieces(queue.substr(0, ++depth))) == count);
  };
  check("IOLJSZ", {17, 153, 5'266, 188'374, 3'497'187, 67'002'200});
  check("TTTTT", {34, 1'182, 42'348, 1'559'914, 58'926'428});
}

TEST_CASE("the generator finds exactly what a breadth-first search does, on ragged boards of every height") {
  const int max_height = GENERATE(range(1, 27));
  Random random{static_cast<Seed>(max_height)};
  for (int trial = 0; trial < 6; ++trial) {
    const Board board = ragged(random, max_height);
    for (const Piece piece : parse_pieces(piece_letters)) {
      CAPTURE(board, letter(piece));
      const std::set<Placement> expected = searched(board, piece);
      REQUIRE(generated(board, piece) == std::vector(expected.begin(), expected.end()));

      std::set<Placement> cells_only;
      for (const Placement at : expected) cells_only.insert(placed(piece, at.rotation, at.x, at.y));
      REQUIRE(generated(board, piece, Spins::ignored) == std::vector(cells_only.begin(), cells_only.end()));
    }
  }
}

TEST_CASE("every placement has a key path that locks those cells with that spin") {
  Random random{7};
  std::array<int, 3> spins{};
  for (int trial = 0; trial < 24; ++trial) {
    const Board board = ragged(random, 3 + trial % 17);
    for (const Piece piece : {Piece::t, static_cast<Piece>(trial % piece_count)}) {
      for (const Placement target : generated(board, piece)) {
        CAPTURE(board, target);
        Realtime player(Game({.board = board, .queue = {piece}}, 1, Scoring::plain), {}, Gravity::steady);
        const std::vector<Key> keys = key_path(board, player.falling().value(), target).value();
        for (const Key key : keys) {
          player.press(key);
          player.release(key);
        }
        REQUIRE(player.locks().size() == 1);
        REQUIRE(canonical(player.locks()[0].placement) == target);
        ++spins[ordinal(target.spin)];
      }
    }
  }
  CHECK(std::ranges::min(spins) > 5);
}

TEST_CASE("a T turned into a covered slot is a full spin, and cannot get there any other way") {
  const Board board = drawn({"####......",  //
                             "###...####",  //
                             "####.#####"});
  CHECK(reachable(board, placed(Piece::t, Rotation::south, 4, 1, Spin::full)));
  CHECK_FALSE(reachable(board, placed(Piece::t, Rotation::south, 4, 1, Spin::mini)));
  CHECK_FALSE(reachable(board, placed(Piece::t, Rotation::south, 4, 1)));
}

TEST_CASE("a T kicked against the wall with one front corner empty is a mini") {
  const Board board = drawn({".#########"});
  CHECK(reachable(board, placed(Piece::t, Rotation::east, 0, 1, Spin::mini)));
  CHECK(reachable(board, placed(Piece::t, Rotation::east, 0, 1)));
  CHECK_FALSE(reachable(board, placed(Piece::t, Rotation::east, 0, 1, Spin::full)));
}

TEST_CASE("the fifth kick makes a full spin even with a front corner empty") {
  const Board board = drawn({"##........",  //
                             "#.........",  //
                             "#.########",  //
                             "#..#######",  //
                             "#..#######"});
  const auto turned_in = rotated(board, placed(Piece::t, Rotation::north, 2, 3), Turn::clockwise);
  CHECK(turned_in == placed(Piece::t, Rotation::east, 1, 1, Spin::full));
  CHECK(reachable(board, turned_in.value()));
}

TEST_CASE("a sealed cave has no placement and no key path") {
  const Board board = drawn({"#########.",  //
                             "....######"});
  const Placement inside = placed(Piece::i, Rotation::north, 1, 0);
  REQUIRE(board.fits(inside));
  CHECK_FALSE(reachable(board, inside));
  CHECK_FALSE(key_path(board, spawn(board, Piece::i).value(), inside));
}
