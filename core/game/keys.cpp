#include "core/game/keys.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <limits>

#include "core/error.hpp"
#include "core/game/motion.hpp"

namespace afterstate {
namespace {

struct Measures {
  int height = 0;
  int overhangs = 0;
  int holes = 0;
  int roughness = 0;
};

Measures measure(const Board& board) {
  Measures measures{.height = board.height()};
  int left_height = height(board.columns().front());
  for (const Column column : board.columns()) {
    // Shifted down a row, a column marks each cell that has a filled one right above it.
    measures.overhangs += std::popcount(column >> 1 & ~column);
    measures.holes += std::popcount(holes(column));
    measures.roughness += std::abs(height(column) - left_height);
    left_height = height(column);
  }
  return measures;
}

Board alone(Placement placement) {
  Board board;
  for (const Cell cell : cells(placement)) board.fill(cell.x, cell.y);
  return board;
}

/// A snapshot's first ten words are the board's columns. These follow.
enum Word : std::uint8_t {
  piece_word = board_width,
  queue_word,
  ticks_word,
  goal_word,
  random_low,
  random_high
};

using Bytes = std::array<std::uint8_t, 4>;

constexpr std::uint32_t word_of(auto... bytes) {
  return std::bit_cast<std::uint32_t>(Bytes{static_cast<std::uint8_t>(bytes)...});
}

}  // namespace

KeysLock measured_lock(Board& board, Placement placement) {
  const Measures before = measure(board);
  const Column cleared = board.lock(placement);
  const Measures after = measure(board);
  KeysLock lock{.placement = placement,
                .cleared = cleared,
                .rise = after.height - before.height,
                .overhangs = after.overhangs - before.overhangs,
                .holes = after.holes - before.holes,
                .roughness = after.roughness - before.roughness};
  if (cleared == 0) {
    const Shape& box = shape(placement);
    for (int dy = box.bottom; dy <= box.top; ++dy) {
      lock.row_cells[dy - box.bottom] = std::popcount(board.rows()[placement.y + dy]);
    }
  }
  return lock;
}

KeysGame::KeysGame(Seed seed, std::int64_t lines_to_win, const Board& board)
    : board_(board),
      random_{seed},
      lines_to_win_(std::min<std::int64_t>(lines_to_win, std::numeric_limits<std::uint32_t>::max())) {
  for (Piece& preview : previews_) preview = draw(bag_, random_);
  spawn_next();
}

std::optional<KeysLock> KeysGame::play(int action) {
  if (piece_ticks_++ < steerable_ticks) piece_ = moved(action).value_or(piece_);
  const std::optional<Placement> lower = shifted(board_, piece_, 0, -1);
  if (!lower) return lock();
  piece_ = *lower;
  return std::nullopt;
}

bool KeysGame::fits(Placement placement) const {
  return placement.y + shape(placement).top < rows && board_.fits(placement);
}

std::optional<Placement> KeysGame::moved(int action) const {
  if (action == nothing) return piece_;
  if (action == left || action == right) return shifted(board_, piece_, action == left ? -1 : 1, 0);
  const auto to = rotated(board_, piece_, action == clockwise ? Turn::clockwise : Turn::anticlockwise);
  return to && fits(*to) ? to : std::nullopt;
}

KeysLock KeysGame::lock() {
  KeysLock lock = measured_lock(board_, piece_);
  if (lines_to_win_ > 0) {
    lines_to_win_ -= std::min<std::uint32_t>(std::popcount(lock.cleared), lines_to_win_);
    won_ = lines_to_win_ == 0;
  }
  spawn_next();
  lock.fatal = lost_;
  return lock;
}

void KeysGame::spawn_next() {
  piece_ = placed(previews_.front(), Rotation::north, spawn_x, spawn_y);
  piece_ticks_ = 0;
  std::shift_left(previews_.begin(), previews_.end(), 1);
  previews_.back() = draw(bag_, random_);
  lost_ = !won_ && !fits(piece_);
}

Placement KeysGame::landing() const {
  int fall = rows;
  for (const Cell cell : cells(piece_)) {
    fall = std::min(fall, cell.y - height(board_.columns()[cell.x] & below(cell.y)));
  }
  return placed(piece_.piece, piece_.rotation, piece_.x, piece_.y - fall);
}

std::array<Board, 3> KeysGame::planes() const {
  if (over()) return {board_};
  return {board_, alone(piece_), alone(landing())};
}

Snapshot KeysGame::snapshot() const {
  Snapshot words{};
  std::ranges::copy(board_.columns(), words.begin());
  words[piece_word] = word_of(piece_.piece, piece_.rotation, piece_.x, piece_.y);
  words[queue_word] = word_of(previews_[0], previews_[1], previews_[2], bag_);
  words[ticks_word] = piece_ticks_;
  words[goal_word] = lines_to_win_;
  words[random_low] = static_cast<std::uint32_t>(random_.state);
  words[random_high] = static_cast<std::uint32_t>(random_.state >> 32);
  return words;
}

KeysGame KeysGame::from_snapshot(const Snapshot& snapshot) {
  const auto [piece, rotation, x, y] = std::bit_cast<Bytes>(snapshot[piece_word]);
  const auto [first, second, third, bag] = std::bit_cast<Bytes>(snapshot[queue_word]);
  KeysGame game;
  for (int column = 0; column < board_width; ++column) {
    // `rest & (rest - 1)` is `rest` without its lowest cell.
    for (Column rest = snapshot[column] & below(rows); rest != 0; rest &= rest - 1) {
      game.board_.fill(column, std::countr_zero(rest));
    }
  }
  game.piece_ = placed(Piece{piece}, Rotation{rotation}, x, y);
  game.piece_ticks_ = static_cast<std::uint8_t>(snapshot[ticks_word]);
  game.previews_ = {Piece{first}, Piece{second}, Piece{third}};
  game.bag_ = bag;
  game.random_ = {std::uint64_t{snapshot[random_high]} << 32 | snapshot[random_low]};
  game.lines_to_win_ = snapshot[goal_word];
  if (std::max({piece, first, second, third}) >= piece_count || rotation >= rotation_names.size() ||
      bag == unknown_bag || bag > full_bag || !game.fits(game.piece_)) {
    throw Error("a saved game of keys is damaged");
  }
  return game;
}

}  // namespace afterstate
