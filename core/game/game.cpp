#include "core/game/game.hpp"

#include "core/game/motion.hpp"
#include "core/game/movegen.hpp"

namespace afterstate {

Game::Game(Seed seed, Scoring scoring, int seat) : Game(Position{.bag = full_bag}, seed, scoring, seat) {}

Game::Game(const Position& start, Seed seed, Scoring scoring, int seat)
    : state_(start), paint_(start.board), pieces_{seed}, holes_{derive(seed, seat)}, scoring_(scoring) {
  if (state_.bag == unknown_bag) state_.bag = full_bag;
  state_.pending = 0;
  receive(start.pending);
  spawn_next();
}

Position Game::position(int previews) const {
  Position seen = state_;
  const std::size_t visible = 1 + std::min(previews + (state_.hold ? 0 : 1), preview_count);
  for (; seen.queue.size() > visible; seen.queue.pop_back()) seen.bag = put_back(seen.bag, seen.queue.back());
  return seen;
}

void Game::spawn_next() {
  while (state_.queue.size() <= preview_count) state_.queue.push_back(draw(state_.bag, pieces_));
  if (!spawn(state_.board, current())) lost_ = true;
}

bool Game::hold() {
  if (state_.hold_used || lost_) return false;
  state_.hold_used = true;
  if (state_.hold) {
    std::swap(*state_.hold, state_.queue.front());
  } else {
    state_.hold = current();
    state_.queue.erase(state_.queue.begin());
  }
  spawn_next();
  return true;
}

void Game::receive(int rows) {
  if (rows <= 0) return;
  garbage_.push_back({rows, holes_.below(board_width)});
  state_.pending += rows;
}

Garbage Game::take_pending(int limit) {
  Garbage& oldest = garbage_.front();
  const Garbage taken{std::min(oldest.rows, limit), oldest.hole};
  state_.pending -= taken.rows;
  oldest.rows -= taken.rows;
  if (oldest.rows == 0) garbage_.erase(garbage_.begin());
  return taken;
}

Outcome Game::lock(Placement placement, int drop_points) {
  if (locks_out(placement)) lost_ = true;
  const Clear clear = afterstate::lock(state_.board, state_.streak, placement);
  paint_.lock(placement, clear.rows);
  Outcome outcome{.clear = clear, .sent = attack(clear)};

  totals_.score += points(scoring_, clear, totals_.lines) + drop_points;
  totals_.pieces += 1;
  totals_.lines += clear.lines;
  totals_.attack += outcome.sent;
  totals_.quads += clear.lines == 4 ? 1 : 0;

  while (outcome.sent > 0 && state_.pending > 0) outcome.sent -= take_pending(outcome.sent).rows;
  while (clear.lines == 0 && state_.pending > 0 && outcome.risen < max_rise) {
    const Garbage rising = take_pending(max_rise - outcome.risen);
    if (!state_.board.raise(rising.rows, rising.hole)) lost_ = true;
    paint_.raise(rising.rows, rising.hole);
    outcome.risen += rising.rows;
  }

  state_.queue.erase(state_.queue.begin());
  state_.hold_used = false;
  spawn_next();
  return outcome;
}

bool Game::allows(Placement placement) const {
  const bool by_hold = !state_.hold_used && placement.piece == state_.hold.value_or(state_.queue[1]);
  return !lost_ && (placement.piece == current() || by_hold) && reachable(state_.board, placement);
}

Outcome Game::play(Placement placement) {
  if (placement.piece != current()) hold();
  const bool falls_straight = std::ranges::all_of(
      cells(placement), [&](Cell cell) { return height(state_.board.columns()[cell.x]) <= cell.y; });
  const int rows = std::max(spawn_y - placement.y, 0);
  return lock(placement, rows * (falls_straight ? hard_drop_points : soft_drop_points));
}

}  // namespace afterstate
