#include "core/game/scoring.hpp"

#include <catch2/catch_test_macros.hpp>

#include "tests/core/boards.hpp"

using namespace afterstate;

namespace {

/// Clears this many lines with an upright I, or none, and leaves the board with something on it.
Clear clear_lines(Streak& streak, int lines, Spin spin = Spin::none) {
  Board board;
  board.fill(0, 0);
  board.raise(lines, 9);
  board.fill(0, 8);
  return lock(board, streak, placed(Piece::i, Rotation::east, 9, 2, spin));
}

/// The plain score of repeating these locks until 10,000 lines.
std::int64_t marathon_score(std::initializer_list<int> pattern) {
  Streak streak;
  std::int64_t score = 0;
  for (std::int64_t lines = 0; lines < 10'000;) {
    for (const int count : pattern) {
      score += points(Scoring::plain, clear_lines(streak, count), lines);
      lines += count;
    }
  }
  return score;
}

}  // namespace

TEST_CASE("plain scoring gives the known totals over 10,000 lines") {
  CHECK(marathon_score({1, 0}) == 500'500'000);
  CHECK(marathon_score({4, 0}) == 1'000'800'000);
  CHECK(marathon_score({4, 4, 0}) == 1'251'162'500);
}

TEST_CASE("plain scoring pays for a run of quads only if all of it is quads, and never for spins") {
  Streak streak;
  clear_lines(streak, 1);
  clear_lines(streak, 4);
  CHECK(points(Scoring::plain, clear_lines(streak, 4), 0) == 800 + 2 * 50);
  CHECK(points(Scoring::plain, {.lines = 2, .spin = Spin::full}, 0) == 300);
}

TEST_CASE("scores pass 2^32") { CHECK(points(Scoring::plain, {.lines = 4}, 100'000'000) == 8'000'000'800); }

TEST_CASE("guideline scoring pays for spins, back-to-back, combos and perfect clears, by level") {
  const auto paid = [](Clear clear) { return points(Scoring::guideline, clear, 25); };
  CHECK(paid({.lines = 1}) == 3 * 100);
  CHECK(paid({.spin = Spin::mini}) == 3 * 100);
  CHECK(paid({.spin = Spin::full}) == 3 * 400);
  CHECK(paid({.lines = 2, .spin = Spin::full, .back_to_back = true}) == 3 * 1800);
  CHECK(paid({.lines = 3, .combo = 2}) == 3 * 600);
  CHECK(paid({.lines = 4, .perfect = true}) == 3 * 2800);
}

TEST_CASE("each kind of clear sends its rows") {
  const auto sent = [](Spin spin, std::initializer_list<int> by_lines) {
    std::uint8_t lines = 0;
    for (const int rows : by_lines) CHECK(attack({.lines = lines++, .spin = spin}) == rows);
  };
  sent(Spin::none, {0, 0, 1, 2, 4});
  sent(Spin::mini, {0, 0, 1});
  sent(Spin::full, {0, 2, 4, 6});
  CHECK(attack({.lines = 4, .combo = 5, .back_to_back = true, .perfect = true}) == 10);
}

TEST_CASE("a combo sends more as it goes on") {
  Streak streak;
  for (const int rows : {0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5, 5})
    CHECK(attack(clear_lines(streak, 1)) == rows);
  clear_lines(streak, 0);
  CHECK(attack(clear_lines(streak, 1)) == 0);
}

TEST_CASE("back-to-back outlasts locks that clear nothing, and ends at an ordinary clear") {
  Streak streak;
  CHECK(attack(clear_lines(streak, 4)) == 4);
  clear_lines(streak, 0);
  const Clear spin = clear_lines(streak, 1, Spin::mini);
  CHECK(attack(spin) == 1);
  CHECK(name(spin) == "Back-to-back mini T-spin single");
  clear_lines(streak, 2);
  clear_lines(streak, 0, Spin::full);
  CHECK(attack(clear_lines(streak, 4)) == 4);
}

TEST_CASE("a clear that leaves nothing is perfect") {
  Board board = drawn({"######...."});
  Streak streak;
  CHECK(lock(board, streak, placed(Piece::i, Rotation::north, 7, 0)).perfect);
}
