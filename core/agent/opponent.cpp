#include "core/agent/opponent.hpp"

#include <algorithm>
#include <utility>

#include "core/agent/search.hpp"

namespace afterstate {
namespace {

/// How many of the choices after the best a slip can land on.
constexpr int slip_reach = 8;
constexpr std::int64_t longest_spar_ms = std::int64_t{10} * 60 * 1000;

}  // namespace

void Opponent::aim(std::int64_t pieces, std::vector<Placement> ranking) {
  const int others = std::min(static_cast<int>(ranking.size()) - 1, slip_reach);
  if (others > 0 && slips_.chance(skill_.slip)) std::swap(ranking[0], ranking[1 + slips_.below(others)]);
  pilot_.aim(pieces, std::move(ranking));
}

Duel spar(const Model& model, const Evaluator& evaluator, const std::array<Skill, 2>& pair, Seed seed) {
  Duel duel(seed, {Handling{}, Handling{}});
  std::array opponents{Opponent(0, pair[0], seed), Opponent(1, pair[1], seed)};
  Search search(*model.encoder, model.output);
  duel.advance(longest_spar_ms, [&] {
    for (int seat = 0; seat < 2; ++seat) {
      Opponent& opponent = opponents[seat];
      if (opponent.needs_ranking(duel)) {
        const Game& game = duel.player(seat).game();
        search.start(game.position(opponent.skill().previews), {.width = opponent.skill().width});
        search.finish(evaluator);
        std::vector<Placement> ranking;
        for (const Choice& choice : search.choices()) ranking.push_back(choice.placement);
        opponent.aim(game.totals().pieces, std::move(ranking));
      }
      opponent.act(duel);
    }
  });
  return duel;
}

}  // namespace afterstate
