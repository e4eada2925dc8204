#include "core/game/realtime.hpp"

#include <utility>

#include "core/game/motion.hpp"

namespace afterstate {
namespace {

/// Microseconds a row at levels 1 to 20: (0.8 - 0.007 (level - 1)) ^ (level - 1) seconds.
constexpr std::array fall_intervals_us{1000000, 793000, 617796, 472729, 355197, 262004, 189677,
                                       134735,  93882,  64152,  42976,  28218,  18153,  11439,
                                       7059,    4264,   2520,   1457,   824,    455};

/// Does `step` if a repeat falls on this millisecond, and for as long as it works if the interval is 0.
template <class Step>
void repeat(std::int64_t elapsed_ms, int interval_ms, Step step) {
  if (elapsed_ms < 0) return;
  if (interval_ms == 0) {
    while (step()) {
    }
  } else if (elapsed_ms % interval_ms == 0) {
    step();
  }
}

}  // namespace

std::optional<Placement> tapped(const Board& board, Placement from, Key key) {
  switch (key) {
    case Key::left: return shifted(board, from, -1, 0);
    case Key::right: return shifted(board, from, 1, 0);
    case Key::soft_drop: return shifted(board, from, 0, -1);
    case Key::clockwise: return rotated(board, from, Turn::clockwise);
    case Key::anticlockwise: return rotated(board, from, Turn::anticlockwise);
    case Key::hard_drop: return dropped(board, from);
    case Key::hold: break;
  }
  return std::nullopt;
}

Realtime::Realtime(Game game, Handling handling, Gravity gravity)
    : game_(std::move(game)), handling_(handling), gravity_(gravity) {
  start_piece();
}

std::optional<Placement> Realtime::falling() const {
  return game_.lost() ? std::nullopt : std::optional(piece_.placement);
}

void Realtime::start_piece() {
  if (const auto start = spawn(game_.board(), game_.current())) {
    piece_ = {.placement = *start, .lowest_y = start->y};
  }
}

void Realtime::press(Key key) {
  if (game_.lost() || std::exchange(down_[ordinal(key)], true)) return;
  switch (key) {
    case Key::left:
    case Key::right:
      sliding_ = key;
      sliding_ms_ = 0;
      steer(key);
      break;
    case Key::clockwise:
    case Key::anticlockwise: steer(key); break;
    case Key::soft_drop:
      dropping_ms_ = 0;
      descend(soft_drop_points);
      break;
    case Key::hard_drop:
      while (descend(hard_drop_points)) {
      }
      lock();
      break;
    case Key::hold:
      if (game_.hold()) start_piece();
      break;
  }
}

void Realtime::release(Key key) {
  down_[ordinal(key)] = false;
  if (sliding_ != key) return;
  const Key other = key == Key::left ? Key::right : Key::left;
  sliding_ = down(other) ? std::optional(other) : std::nullopt;
  sliding_ms_ = 0;
}

bool Realtime::steer(Key key) {
  const auto moved = tapped(game_.board(), piece_.placement, key);
  if (!moved) return false;
  piece_.placement = *moved;
  if (piece_.rest_ms > 0 && piece_.resets < max_lock_resets) {
    piece_.rest_ms = 0;
    ++piece_.resets;
  }
  return true;
}

bool Realtime::descend(int points) {
  const auto moved = tapped(game_.board(), piece_.placement, Key::soft_drop);
  if (!moved) return false;
  piece_.placement = *moved;
  piece_.drop_points += points;
  if (const int y = +moved->y; y < piece_.lowest_y) {
    piece_.lowest_y = y;
    piece_.rest_ms = 0;
    piece_.resets = 0;
  }
  return true;
}

void Realtime::repeat_keys() {
  if (sliding_) {
    repeat(++sliding_ms_ - handling_.repeat_delay_ms, handling_.repeat_interval_ms,
           [this, key = *sliding_] { return steer(key); });
  }
  if (down(Key::soft_drop)) {
    repeat(++dropping_ms_, handling_.soft_drop_interval_ms, [this] { return descend(soft_drop_points); });
  }
}

void Realtime::tick() {
  if (game_.lost()) return;
  repeat_keys();

  const std::int64_t speed = gravity_ == Gravity::rising ? level(game_.totals().lines) : 1;
  const int interval_us = fall_intervals_us[std::min(speed, std::int64_t{fall_intervals_us.size()}) - 1];
  for (piece_.fall_us += 1000; piece_.fall_us >= interval_us; piece_.fall_us -= interval_us) descend(0);

  if (tapped(game_.board(), piece_.placement, Key::soft_drop)) return;
  piece_.fall_us = 0;
  if (++piece_.rest_ms >= lock_delay_ms) lock();
}

void Realtime::lock() {
  locks_.push_back({piece_.placement, game_.lock(piece_.placement, piece_.drop_points)});
  start_piece();
}

}  // namespace afterstate
