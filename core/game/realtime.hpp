// The modern game as people play it: keys, gravity, auto-repeat and lock delay. Time is a count of whole
// milliseconds and nothing else, so the same timed keys give the same game at any frame rate.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "core/game/game.hpp"

namespace afterstate {

enum class Key : std::uint8_t { left, right, soft_drop, clockwise, anticlockwise, hard_drop, hold };
inline constexpr std::array<std::string_view, 7> key_names{
    "left", "right", "soft_drop", "clockwise", "anticlockwise", "hard_drop", "hold"};

/// Where one tap of a key takes the piece, or nothing if it is blocked. A hard drop gives where it would
/// lock.
std::optional<Placement> tapped(const Board& board, Placement from, Key key);

inline constexpr int lock_delay_ms = 500;
/// How often moving a resting piece restarts the lock delay. Reaching a new lowest row renews them.
inline constexpr int max_lock_resets = 15;

/// A player's preferences. An interval of 0 goes all the way at once.
struct Handling {
  /// How long left or right is held before it repeats.
  int repeat_delay_ms = 150;
  int repeat_interval_ms = 33;
  int soft_drop_interval_ms = 30;
};

/// Rising gravity follows the level; steady gravity stays at the first level's one row a second.
enum class Gravity : std::uint8_t { steady, rising };

class Realtime {
 public:
  Realtime(Game game, Handling handling, Gravity gravity);

  /// Pressing a key that is already down does nothing.
  void press(Key key);
  void release(Key key);
  /// Lets one millisecond pass.
  void tick();

  void set_handling(Handling handling) { handling_ = handling; }
  void receive(int rows) { game_.receive(rows); }

  [[nodiscard]] const Game& game() const { return game_; }
  /// Nothing once the game is lost.
  [[nodiscard]] std::optional<Placement> falling() const;

  struct Lock {
    Placement placement;
    Outcome outcome;
  };
  /// Every lock so far, in order.
  [[nodiscard]] const std::vector<Lock>& locks() const { return locks_; }

 private:
  /// The state of the piece in play, none of which outlives it.
  struct Falling {
    Placement placement{};
    int lowest_y = 0;
    int fall_us = 0;
    int rest_ms = 0;
    int resets = 0;
    int drop_points = 0;
  };

  void start_piece();
  bool steer(Key key);
  bool descend(int points);
  void repeat_keys();
  void lock();
  [[nodiscard]] bool down(Key key) const { return down_[ordinal(key)]; }

  Game game_;
  Handling handling_;
  Gravity gravity_;
  Falling piece_;
  std::array<bool, key_names.size()> down_{};
  /// Of left and right, the one that repeats, and how long it has been down.
  std::optional<Key> sliding_;
  std::int64_t sliding_ms_ = 0;
  std::int64_t dropping_ms_ = 0;
  std::vector<Lock> locks_;
};

}  // namespace afterstate
