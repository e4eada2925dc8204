// The risk of dying in the classic game. A board's target is the logarithm of the mean, over all seven
// pieces, of the discounted least risk among that piece's afterstates, or of 1 if it has none.
//
// That is a full expectation, so a death that comes once in a billion pieces need never be sampled; and in
// logarithms, halving a tiny risk counts as much as halving a large one.
#include <algorithm>
#include <cmath>

#include <nlohmann/json.hpp>

#include "core/agent/drops.hpp"
#include "trainer/learn/value/explorer.hpp"

namespace afterstate {
namespace {

struct Settings {
  int height = 0;
  float discount = 0;
  /// Good play hardly ever meets the boards on which games are lost. So each piece is dealt in proportion to
  /// its risk raised to this power. At 1, games unfold just as the games that end in death do.
  float adversity = 0;
  /// Some moves are also chosen with Gumbel noise of this scale on their log risks, so that the boards that
  /// the agent avoids are learned too. The share of such moves differs between games, and is `exploration` on
  /// average.
  float exploration = 0;
  float noise = 0;
};

class ClassicExplorer final : public Explorer {
 public:
  ClassicExplorer(const Encoder& encoder, const Settings& settings, int first, int count, int total)
      : encoder_(&encoder), settings_(settings) {
    for (int game = first; game < first + count; ++game) {
      seats_.push_back({.noisy_share = settings.exploration *
                                       (0.5F + static_cast<float>(game) / static_cast<float>(total))});
    }
  }

  void begin(Seed seed) override { random_ = {seed}; }

  void play(const Evaluator& evaluator, float /*progress*/, Samples& samples) override {
    for (Seat& seat : seats_) {
      const Afterstate state{.board = seat.board};

      double total_odds = 0;
      double risk = 0;
      for (int number = 0; number < piece_count; ++number) {
        const auto piece = static_cast<Piece>(number);
        drops_.find(state.board, piece, settings_.height);
        inputs_.reset(encoder_->inputs);
        std::get<EncodeAfterstates>(encoder_->encode)({state.board, settings_.height}, drops_.children(),
                                                      inputs_);
        evaluator(inputs_, log_risks_);
        const double piece_risk =
            log_risks_.empty()
                ? 1
                : settings_.discount * std::exp(std::clamp<double>(std::ranges::min(log_risks_), -500, 0));
        risk += piece_risk;
        // Each piece takes the place of those before it with its share of the odds so far.
        const double odds = std::pow(piece_risk, settings_.adversity);
        total_odds += odds;
        if (random_.unit() * total_odds <= odds) move(seat);
      }
      samples.add(state, static_cast<float>(std::log(risk / piece_count)));
    }
  }

  [[nodiscard]] Json save() const override {
    Json state;
    for (const Seat& seat : seats_) state["games"].push_back({{"board", to_string(seat.board)}});
    return state;
  }

  void restore(Fields state) override {
    std::vector<Fields> games = state.objects("games", seats_.size());
    for (std::size_t i = 0; i < games.size(); ++i) {
      seats_[i].board = parse_board(games[i].text("board"));
      if (seats_[i].board.height() > settings_.height) games[i].refuse("board", "is too high");
    }
  }

 private:
  struct Seat {
    Board board;
    float noisy_share = 0;
  };

  /// Plays one of the drops that have just been valued, or starts again if there is none.
  void move(Seat& seat) {
    if (random_.chance(seat.noisy_share)) {
      for (float& log_risk : log_risks_)
        log_risk += settings_.noise * std::log(-std::log(random_.between(1e-7F, 0.9999999F)));
    }
    const auto safest = std::ranges::min_element(log_risks_);
    seat.board = safest == log_risks_.end() ? Board{} : drops_.children()[safest - log_risks_.begin()].board;
  }

  const Encoder* encoder_;
  Settings settings_;
  std::vector<Seat> seats_;
  Random random_;
  Drops drops_;
  Inputs inputs_;
  std::vector<float> log_risks_;
};

}  // namespace

Exploration explore_classic(Fields& recipe, const LearnerSetup& setup) {
  const Settings settings{.height = setup.play.height,
                          .discount = recipe.number("discount", {0.01F, 0.9999F}, 0.99F),
                          .adversity = recipe.number("adversity", {0, 1.25F}, 1),
                          .exploration = recipe.number("exploration", {0, 1}, 0.1F),
                          .noise = recipe.number("noise", {0, 100}, 2)};
  return {{.meaning = Meaning::log_risk, .discount = settings.discount},
          [settings, encoder = &setup.encoder](int first, int count, int total) {
            return std::make_unique<ClassicExplorer>(*encoder, settings, first, count, total);
          }};
}

}  // namespace afterstate
