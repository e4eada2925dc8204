#include "core/agent/mini_exact.hpp"
#include "core/agent/q_episode.hpp"

namespace afterstate {
namespace {

/// A graph from elsewhere states no discount, so it is set beside the values for the usual one.
float discount_of(const Model& model) {
  return !model.training && model.output.discount == 1 ? 0.5F : model.output.discount;
}

class MiniEpisode final : public QEpisode<MiniGame> {
 public:
  MiniEpisode(const EpisodeSetup& setup, const MiniGame& start)
      : QEpisode(setup, start, {.score = start.score()}),
        rewards_(MiniRewards::read(trained_rewards(setup.model))),
        discount_(discount_of(setup.model)) {}

  [[nodiscard]] std::unique_ptr<Episode> clone() const override {
    return std::make_unique<MiniEpisode>(*this);
  }

  [[nodiscard]] Tally tally() const override {
    Tally tally = QEpisode::tally();
    tally.illegal_moves = game().lost() ? 1 : 0;
    return tally;
  }

  /// Adds `heights`, `discount`, and to each choice whether it is `legal` and its `exact` value.
  [[nodiscard]] Json view() const override {
    Json view = QEpisode::view();
    view["heights"] = game().heights();
    view["discount"] = shortest(discount_);
    const QTable exact = exact_q_table(rewards_, discount_);
    for (Json& choice : view["choices"]) {
      const auto column = choice["action"].get<int>();
      choice["legal"] = MiniGame(game()).play(column).legal;
      choice["exact"] = shortest(exact[game().position()][column]);
    }
    return view;
  }

 private:
  float take(int action, MiniGame& game, Totals& totals) override {
    const MiniMove move = game.play(action);
    totals.pieces += move.legal ? 1 : 0;
    totals.score = game.score();
    return rewards_.of(move);
  }

  MiniRewards rewards_;
  float discount_;
};

std::unique_ptr<Episode> start(const EpisodeSetup& setup) {
  return std::make_unique<MiniEpisode>(setup, MiniGame::from_seed(setup.seed));
}

constexpr std::array<std::string_view, 2> figures{"wins", "illegal_moves"};

}  // namespace

extern const GameKind mini_game{"mini", start, figures, MiniGame::full_position};

}  // namespace afterstate
