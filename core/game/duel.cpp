#include "core/game/duel.hpp"

#include "core/error.hpp"

namespace afterstate {

Duel::Duel(Seed seed, const std::vector<Handling>& handlings, Scoring scoring)
    : record_{seed, scoring, handlings} {
  if (handlings.empty() || handlings.size() > 2) throw Error("a game has one or two players");
  const Gravity gravity = handlings.size() == 1 ? Gravity::rising : Gravity::steady;
  for (const Handling& handling : handlings)
    players_.emplace_back(Game(seed, scoring, seats()), handling, gravity);
}

void Duel::set_handling(int seat, Handling handling) {
  players_.at(seat).set_handling(handling);
  record_.handling_changes.push_back({time_ms_, seat, handling});
}

bool Duel::over() const {
  return std::ranges::any_of(players_, [](const Realtime& player) { return player.game().lost(); });
}

std::optional<int> Duel::winner() const {
  if (seats() < 2 || players_[0].game().lost() == players_[1].game().lost()) return std::nullopt;
  return players_[0].game().lost() ? 1 : 0;
}

void Duel::deliver_attacks() {
  if (seats() < 2) return;
  for (int seat = 0; seat < 2; ++seat) {
    const auto& locks = players_[seat].locks();
    for (std::size_t& next = delivered_[seat]; next < locks.size(); ++next) {
      players_[1 - seat].receive(locks[next].outcome.sent);
    }
  }
}

void Duel::advance(std::int64_t time_ms, const std::function<void()>& each_tick) {
  for (; time_ms_ < time_ms && !over(); ++time_ms_) {
    if (each_tick) each_tick();
    if (over()) return;
    for (Realtime& player : players_) player.tick();
    deliver_attacks();
  }
}

void Duel::apply(const TimedInput& input) {
  advance(input.time_ms);
  if (over()) return;
  Realtime& player = players_.at(input.seat);
  record_.inputs.push_back({time_ms_, input.seat, input.key, input.down});
  if (input.down) {
    player.press(input.key);
  } else {
    player.release(input.key);
  }
  deliver_attacks();
}

}  // namespace afterstate
