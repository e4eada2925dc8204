#include "core/game/keys.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <set>
#include <string>

#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "core/agent/q_rewards.hpp"
#include "core/error.hpp"
#include "core/game/motion.hpp"
#include "tests/core/boards.hpp"
#include "tests/core/models.hpp"
#include "tests/core/q_play.hpp"

using namespace afterstate;
using Catch::Approx;

namespace {

/// The game of the first seed that starts with this piece.
KeysGame starting_with(Piece piece, const Board& board = {}, int lines_to_win = 100) {
  Seed seed = 1;
  while (KeysGame(seed, 0).piece().piece != piece) ++seed;
  return {seed, lines_to_win, board};
}

/// Presses these keys, and then none until the piece locks.
KeysLock steer(KeysGame& game, std::initializer_list<KeysGame::Action> keys = {}) {
  for (const KeysGame::Action key : keys) game.play(key);
  while (true) {
    if (const auto lock = game.play(KeysGame::nothing)) return *lock;
  }
}

float reward_for(Piece piece, const Board& board, std::initializer_list<KeysGame::Action> keys = {},
                 const KeysRewards& rewards = {}) {
  KeysGame game = starting_with(piece, board);
  return rewards.of(steer(game, keys));
}

/// A stack of rows that are all the same.
Board tower(const std::string& row, int count) {
  std::string text;
  for (int y = 0; y < count; ++y) text += row + '\n';
  return parse_board(text);
}

std::vector<int> ones(const std::vector<float>& input) {
  std::vector<int> places;
  for (int i = 0; i < std::ssize(input); ++i) {
    if (input[i] != 0) places.push_back(input[i] == 1 ? i : -1);
  }
  return places;
}

}  // namespace

TEST_CASE("on each tick of keys the key acts, and then the piece falls a row") {
  KeysGame game = starting_with(Piece::t);
  CHECK(game.piece() == placed(Piece::t, Rotation::north, 4, 19));
  game.play(KeysGame::nothing);
  CHECK(game.piece() == placed(Piece::t, Rotation::north, 4, 18));
  game.play(KeysGame::left);
  CHECK(game.piece() == placed(Piece::t, Rotation::north, 3, 17));
  game.play(KeysGame::clockwise);
  CHECK(game.piece() == placed(Piece::t, Rotation::east, 3, 16));
  game.play(KeysGame::anticlockwise);
  for (int tick = 0; tick < 7; ++tick) game.play(KeysGame::right);
  // The last two presses were blocked by the wall.
  CHECK(game.piece() == placed(Piece::t, Rotation::north, 8, 8));
}

TEST_CASE("a resting piece takes one more key before it locks, which can slide it under a roof") {
  KeysGame game = starting_with(Piece::o, drawn({"...#......",  //
                                                 "..........",  //
                                                 ".........."}));
  while (game.piece() != game.landing()) REQUIRE_FALSE(game.play(KeysGame::nothing));
  CHECK(game.play(KeysGame::left).value().overhangs == -1);
  CHECK(game.board() == drawn({"...#......",  //
                               "...##.....",  //
                               "...##....."}));
}

TEST_CASE("a lock that clears nothing earns its height, overhang and row rewards") {
  // Two rows higher, no overhang.
  CHECK(reward_for(Piece::o, {}) == Approx(-2 + 0.25));
  // No higher, no overhang, and rows of 9 and 5.
  CHECK(reward_for(Piece::o, drawn({"###.......",  //
                                    "####..###."})) == Approx(0.5 + 0.25 + 0.1 + 0.02));
  // One row higher, and three overhangs: the deep gap counts once.
  CHECK(reward_for(Piece::i, drawn({"...#......",  //
                                    "...#......"})) == Approx(-1 - 3 * 0.5));
}

TEST_CASE("a lock that clears lines earns 1, 3, 5 or 8 and nothing else") {
  const auto [lines, reward] = GENERATE(table<int, float>({{1, 1}, {2, 3}, {3, 5}, {4, 8}}));
  KeysGame game = starting_with(Piece::i, tower("#####.####", lines), 4);
  CHECK(KeysRewards{}.of(steer(game, {KeysGame::clockwise})) == reward);
  CHECK(game.won() == (lines == 4));
}

TEST_CASE("the rewards for holes, roughness and altitude come on top of the others") {
  const Board post = drawn({"...#......",  //
                            "...#......"});
  const float plain = reward_for(Piece::i, post);
  CHECK(reward_for(Piece::i, post, {}, {.hole = -1}) == Approx(plain - 6));
  CHECK(reward_for(Piece::i, post, {}, {.roughness = -1}) == Approx(plain - 2));
  CHECK(reward_for(Piece::i, post, {}, {.altitude = -1}) == Approx(plain - 2));
  CHECK(reward_for(Piece::o, drawn({"####..####"}), {}, {.altitude = -1}) == Approx(1 - 0.5));
}

TEST_CASE("keys is lost when a piece cannot spawn, unless the last lock won it") {
  KeysGame game = starting_with(Piece::o, tower("....##....", 18));
  CHECK(KeysRewards{}.of(steer(game)) == -1);
  CHECK(game.lost());

  Board board = tower("....##....", 19);
  for (const int x : {0, 1, 2, 3, 6, 7, 8, 9}) board.fill(x, 19);
  game = starting_with(Piece::o, board, 1);
  CHECK(KeysRewards{}.of(steer(game)) == 1);
  CHECK(game.won());
  CHECK_FALSE(game.lost());
}

TEST_CASE("no kick lifts a piece out of the 21 rows") {
  KeysGame game = starting_with(Piece::i, tower("#########.", 19));
  CHECK(game.play(KeysGame::clockwise).value().placement == placed(Piece::i, Rotation::north, 4, 19));
}

TEST_CASE("a piece that is kept in the air by kicks locks in the end") {
  // Seeks the longest life of a piece, over every sequence of keys.
  Random random{1};
  int longest = 0;
  for (int trial = 0; trial < 20; ++trial) {
    std::vector games{KeysGame(trial, 0, ragged(random, 10))};
    for (int ticks = 1; !games.empty(); ++ticks) {
      REQUIRE(ticks <= KeysGame::steerable_ticks + KeysGame::rows);
      longest = std::max(longest, ticks);
      std::set<Placement> seen;
      for (const KeysGame& game : std::exchange(games, {})) {
        for (int key = 0; key < KeysGame::actions; ++key) {
          KeysGame next = game;
          if (!next.play(key) && seen.insert(next.piece()).second) games.push_back(next);
        }
      }
    }
  }
  CHECK(longest > KeysGame::steerable_ticks);
}

TEST_CASE("a seed fixes the pieces of keys, which come in bags of seven") {
  KeysGame game(1, 0);
  std::string pieces;
  for (int i = 0; i < 7; ++i) pieces += letter(steer(game).placement.piece);
  CHECK(pieces == "LSZOTJI");
  CHECK(std::set(pieces.begin(), pieces.end()).size() == 7);
}

TEST_CASE("a game of keys goes on from its snapshot as it would have, and keeps its cells") {
  Random random{2};
  for (Seed seed = 0; seed < 30; ++seed) {
    KeysGame game(seed, 2, ragged(random, 8));
    while (!game.over()) {
      KeysGame restored = KeysGame::from_snapshot(game.snapshot());
      const int cells_before = std::ranges::count(to_string(game.board()), '#');
      REQUIRE(cells(game.landing()) == cells(dropped(game.board(), game.piece())));
      const int key = random.below(KeysGame::actions);
      const std::optional<KeysLock> lock = game.play(key);
      restored.play(key);
      REQUIRE(restored.snapshot() == game.snapshot());
      REQUIRE(restored.board().rows() == game.board().rows());
      REQUIRE(std::ranges::count(to_string(game.board()), '#') ==
              cells_before + (lock ? 4 - 10 * std::popcount(lock->cleared) : 0));
    }
  }
}

TEST_CASE("a damaged snapshot of keys is refused") {
  Snapshot snapshot = KeysGame(1, 100).snapshot();
  snapshot[GENERATE(4, 10, 11)] = 0xFFFFFFFF;
  CHECK_THROWS_AS(KeysGame::from_snapshot(snapshot), Error);
}

TEST_CASE("keys-planes holds three pictures, their columns' measurements and the previews") {
  const KeysGame game = starting_with(Piece::o, drawn({"....#.....",  //
                                                       "..........",  //
                                                       "....#....."}));
  const std::vector<float> input = input_of("keys-planes", game);
  REQUIRE(input.size() == 741);
  CHECK(ones({input.begin(), input.begin() + 630}) == std::vector{184, 204,            // The stack.
                                                                  214, 215, 224, 225,  // The piece.
                                                                  584, 585, 594, 595});
  const auto column_4 = [&](int plane) {
    const float* at = &input[630 + 30 * plane + 4];
    return std::array{std::lround(at[0] * 21), std::lround(at[10] * 21), std::lround(at[20] * 21)};
  };
  CHECK(column_4(0) == std::array{3L, 0L, 2L});
  CHECK(column_4(1) == std::array{21L, 19L, 2L});
  CHECK(column_4(2) == std::array{5L, 3L, 2L});
  const auto& next = game.previews();
  CHECK(ones({input.begin() + 720, input.end()}) ==
        std::vector{ordinal(next[0]), 7 + ordinal(next[1]), 14 + ordinal(next[2])});
}

TEST_CASE("keys-centred has its inputs where the manual says") {
  const KeysGame game = starting_with(Piece::o, drawn({"....#.....",  //
                                                       "..........",  //
                                                       "....#....."}));
  // The piece will land on row 3, over the post in column 4, and cover three cells of column 5.
  std::vector expected{4,  28 + ordinal(game.previews()[0]), 35 + 4, 45 + 11, 57 + 3, 77 + 0, 85 + 4, 90 + 10,
                       104};
  for (int x = 0; x < board_width; ++x) {
    const int column = 109 + 12 * (x - 4 + 9);
    expected.push_back(column + (x == 4 ? 4 : 1));
    if (x == 4) expected.push_back(column + 9);
  }
  // The gap in the post is two rows under the landing, in the middle of the window.
  expected.push_back(337 + 5 * 3 + 0);
  const std::array steps{3, 3, 3, 6, 0, 3, 3, 3, 3, 6};
  const std::array reliefs{22, 12, 12, 14, 0, 22, 12, 12, 12, 14};
  for (int x = 0; x < board_width; ++x) {
    const int column = 372 + 352 * ordinal(Piece::o) + 32 * (x - 4 + 5);
    expected.insert(expected.end(), {column + steps[x], column + 7 + reliefs[x]});
  }

  const std::vector<float> input = input_of("keys-centred", game);
  CHECK(input.size() == 2836);
  CHECK(ones(input) == expected);
}

TEST_CASE("a game of keys counts its keys and rewards, and shows its planes") {
  const Model model{.encoder = &find_encoder("keys-planes")};
  const auto episode = start_episode({model, {.max_pieces = 1}, 1});
  press(*episode, model, KeysGame::left);
  const Json view = episode->view();
  for (const Json& cell : view["landing"]["cells"]) {
    CHECK(view["planes"][2][cell[1].get<int>()].get<std::string>()[cell[0].get<int>()] == '#');
  }

  const auto copy = episode->clone();
  while (!episode->over()) press(*episode, model, KeysGame::nothing);
  CHECK(copy->view() == view);
  const Tally tally = episode->tally();
  CHECK(tally.distributions.at("actions").at("left") == 1);
  CHECK(tally.distributions.at("actions").at("nothing") == 19);
  CHECK(tally.distributions.at("rewards") == std::map<std::string, std::int64_t>{{"-2.0", 1}});
  CHECK_FALSE(tally.won);
}

TEST_CASE("the shipped keys model wins nine games in ten") {
  const Json summary = results(shipped("keys"), 50);
  CHECK(summary["wins"] >= 45);
  CHECK(summary["wins"].get<int>() + summary["deaths"].get<int>() == 50);
}
