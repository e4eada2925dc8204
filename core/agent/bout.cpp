#include "core/agent/bout.hpp"

#include <nlohmann/json.hpp>

#include "core/agent/views.hpp"
#include "core/game/motion.hpp"

namespace afterstate {
namespace {

Json lock_view(const Realtime::Lock& lock) {
  const Clear& clear = lock.outcome.clear;
  Json rows = Json::array();
  for (Column left = clear.rows; left != 0; left &= left - 1) rows.push_back(std::countr_zero(left));
  return {
      {"name", name(clear)}, {"rows", std::move(rows)}, {"combo", clear.combo}, {"attack", attack(clear)}};
}

Json player_view(const Realtime& player) {
  Json view = to_json(player.game());
  if (const auto falling = player.falling()) {
    view["falling"] = to_json(*falling);
    view["ghost"] = to_json(dropped(player.game().board(), *falling));
  }
  if (!player.locks().empty()) view["last_lock"] = lock_view(player.locks().back());
  return view;
}

}  // namespace

Json duel_view(const Duel& duel) {
  const std::optional<int> winner = duel.winner();
  Json view{{"time_ms", duel.time_ms()}, {"over", duel.over()}, {"winner", winner ? Json(*winner) : Json()}};
  for (int seat = 0; seat < duel.seats(); ++seat) view["players"].push_back(player_view(duel.player(seat)));
  return view;
}

Bout::Bout(Seed seed, Handling handling, const std::optional<Skill>& skill)
    : duel_(seed, skill ? std::vector{handling, Handling{}} : std::vector{handling}) {
  if (skill) opponent_.emplace(agent_seat, *skill, seed);
  note_new_piece();
}

void Bout::note_new_piece() {
  const Realtime& person = duel_.player(person_seat);
  if (faced_.size() == person.locks().size()) faced_.push_back(person.game().position());
}

void Bout::advance(std::int64_t time_ms) {
  duel_.advance(time_ms, [this] {
    note_new_piece();
    if (!opponent_) return;
    if (const auto key = opponent_->act(duel_)) last_tap_ = {duel_.time_ms(), agent_seat, *key};
  });
  note_new_piece();
}

void Bout::input(std::int64_t time_ms, Key key, bool down) {
  advance(time_ms);
  duel_.apply({time_ms, person_seat, key, down});
  note_new_piece();
}

Json Bout::view() const {
  Json view = duel_view(duel_);
  if (opponent_) view["needs_ranking"] = opponent_->needs_ranking(duel_);
  if (last_tap_)
    view["last_tap"] = {{"key", key_names[ordinal(last_tap_->key)]}, {"time_ms", last_tap_->time_ms}};
  return view;
}

Json Bout::moves() const {
  Json moves = Json::array();
  for (const Realtime::Lock& lock : duel_.player(person_seat).locks()) {
    moves.push_back(
        {{"position", to_json(faced_[moves.size()])}, {"placement", to_json(canonical(lock.placement))}});
  }
  return moves;
}

}  // namespace afterstate
