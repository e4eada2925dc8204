// Temporal differences in the modern game. An afterstate's target is the best Q-value of the position that
// follows it: reward plus discounted value. That holds whichever move is then played, so exploring costs no
// accuracy.
//
// With lookahead, play goes in plans of several pieces, and no search sees past the end of its plan.
// Only the afterstates that end one are fitted, to the rewards of the next and its last Q-value. Like the
// leaves that a search will ask about, they were chosen blind to the pieces that follow.
#include <algorithm>
#include <cmath>

#include <nlohmann/json.hpp>

#include "core/agent/views.hpp"
#include "trainer/learn/value/explorer.hpp"

namespace afterstate {
namespace {

struct Settings {
  Output output;
  /// Paid at first in place of the model's own rewards, to lead play into tactics that it would never stumble
  /// on.
  Rewards early_rewards;
  /// The shares of the run at which the early rewards start to fade, and are gone.
  float fade_from = 0;
  float fade_to = 0;
  /// Random garbage arrives at a rate that differs from game to game, up to this many rows a piece.
  float garbage = 0;
  /// Games go in pairs, which send each other their attacks.
  bool self_play = false;
  /// The chance of playing a runner-up. Search passes through such boards, so their values matter too.
  float exploration = 0;
  /// The mean length of a game before it starts again from an empty board.
  int game_pieces = 0;
  /// The search at the start of a plan.
  SearchLimits search;
};

constexpr int runners_up = 4;
constexpr int largest_attack = 6;
/// Search ends on afterstates whose next piece is unknown, and some front ends do not reveal the bag.
constexpr float hidden_next_chance = 0.5F;
constexpr float hidden_bag_chance = 0.05F;

Output output_at(const Settings& settings, float progress) {
  const float faded = progress >= settings.fade_to ? 1
                                                   : std::max(progress - settings.fade_from, 0.0F) /
                                                         (settings.fade_to - settings.fade_from);
  Output output = settings.output;
  const Rewards& early = settings.early_rewards;
  Rewards& now = output.rewards;
  for (std::size_t i = 0; i < now.lines.size(); ++i)
    now.lines[i] = std::lerp(early.lines[i], now.lines[i], faded);
  for (const auto term :
       {&Rewards::attack, &Rewards::sent, &Rewards::t_spin, &Rewards::quad_run, &Rewards::death}) {
    now.*term = std::lerp(early.*term, now.*term, faded);
  }
  return output;
}

class ModernExplorer final : public Explorer {
 public:
  ModernExplorer(const Encoder& encoder, const Settings& settings, int first, int count, int total)
      : encoder_(&encoder), settings_(settings) {
    for (int game = first; game < first + count; ++game) {
      const float rows_a_piece = settings.garbage * static_cast<float>(game) / static_cast<float>(total);
      seats_.push_back({.attack_chance = rows_a_piece / ((1 + largest_attack) / 2.0F)});
    }
  }

  void begin(Seed seed) override {
    random_ = {seed};
    for (Seat& seat : seats_) {
      seat.game = Game(seat.game.position(), training_seed(random_.next(), 0), Scoring::plain);
      seat.last.reset();
    }
  }

  void play(const Evaluator& evaluator, float progress, Samples& samples) override {
    const Output output = output_at(settings_, progress);
    Search search(*encoder_, output);
    for (Seat& seat : seats_) seat.hide_next = random_.chance(hidden_next_chance);
    for (int plies = settings_.search.plies; plies > 0; --plies) {
      for (Seat& seat : seats_) {
        Position position = seat.game.position(plies - (seat.hide_next ? 1 : 0));
        if (random_.chance(hidden_bag_chance)) position.bag = unknown_bag;
        search.start(position, {.width = settings_.search.width, .plies = plies});
        search.finish(evaluator);

        const Outcome outcome =
            seat.game.play(plies == 1 ? end_plan(seat, search, samples) : search.choice(0).placement);
        if (plies > 1) {
          seat.earned += seat.weight * reward(output.rewards, outcome.clear, outcome.sent);
          seat.weight *= output.discount;
        }
        if (seat.game.lost()) seat.settle(output.rewards.death, samples);
        go_on(seat, outcome.sent);
      }
    }
  }

  [[nodiscard]] Json save() const override {
    Json state;
    for (const Seat& seat : seats_) state["positions"].push_back(to_json(seat.game.position()));
    return state;
  }

  void restore(Fields state) override {
    const std::vector<Fields> positions = state.objects("positions", seats_.size());
    for (std::size_t i = 0; i < positions.size(); ++i) {
      seats_[i].game = Game(read_position(positions[i]), 0, Scoring::plain);
    }
  }

 private:
  struct Seat {
    Game game{Position{}, training_seed(0, 0), Scoring::plain};
    float attack_chance = 0;
    /// Whether this plan ends without knowing its next piece.
    bool hide_next = false;
    /// The afterstate that is waiting for its target, the rewards since, and the discount on what follows.
    std::optional<Afterstate> last;
    float earned = 0;
    float weight = 1;

    /// Gives `last` its target, now that the worth of the rest of the game is known.
    void settle(float rest, Samples& samples) const {
      if (last) samples.add(*last, earned + weight * rest);
    }
  };

  /// Chooses the last move of a plan, whose afterstate is the next to wait for a target.
  Placement end_plan(Seat& seat, const Search& search, Samples& samples) {
    Choice choice = search.choice(0);
    seat.settle(choice.value, samples);
    if (random_.chance(settings_.exploration)) {
      const std::vector<Choice> choices = search.choices();
      const Choice other = choices[std::min<std::size_t>(1 + random_.below(runners_up), choices.size() - 1)];
      if (!other.fatal) choice = other;
    }

    Afterstate after = search.afterstate(choice.placement);
    if (seat.hide_next && after.next) {
      after.bag = put_back(after.bag, *after.next);
      after.next.reset();
    }
    seat.last = after;
    seat.earned = 0;
    seat.weight = 1;
    return choice.placement;
  }

  /// After a move: deals out garbage, and restarts a game that is over.
  void go_on(Seat& seat, int sent) {
    if (const std::size_t rival = (&seat - seats_.data()) ^ 1; settings_.self_play && rival < seats_.size())
      seats_[rival].game.receive(sent);
    if (seat.game.lost() || random_.below(settings_.game_pieces) == 0) {
      seat.game = Game(training_seed(random_.next(), 0));
      seat.last.reset();
    } else if (random_.chance(seat.attack_chance)) {
      seat.game.receive(1 + random_.below(largest_attack));
    }
  }

  const Encoder* encoder_;
  Settings settings_;
  std::vector<Seat> seats_;
  Random random_;
};

}  // namespace

Exploration explore_modern(Fields& recipe, const LearnerSetup& setup) {
  Settings settings{.output = {.meaning = Meaning::value,
                               .discount = recipe.number("discount", {0, 0.9999F}, 0.98F),
                               .rewards = read_rewards(recipe.object("rewards"))},
                    .early_rewards = read_rewards(recipe.object("early_rewards"), settings.output.rewards),
                    .fade_from = recipe.number("fade_from", {0, 1}, 0),
                    .fade_to = recipe.number("fade_to", {settings.fade_from, 1}, settings.fade_from),
                    .garbage = recipe.number("garbage", {0, 3}, 0),
                    .self_play = recipe.flag("self_play", false),
                    .exploration = recipe.number("exploration", {0, 1}, 0),
                    .game_pieces = recipe.small_integer("game_pieces", {2, 1000000000}, 400),
                    .search = {.width = recipe.small_integer("target_width", {1, max_beam_width}, 1),
                               .plies = recipe.small_integer("target_plies", {1, preview_count}, 1)}};
  // A model that we go on from has found its tactics already.
  if (setup.start != nullptr) settings.early_rewards = settings.output.rewards;
  return {settings.output, [settings, encoder = &setup.encoder](int first, int count, int total) {
            return std::make_unique<ModernExplorer>(*encoder, settings, first, count, total);
          }};
}

}  // namespace afterstate
