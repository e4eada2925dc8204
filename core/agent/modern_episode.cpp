#include "core/agent/modern_episode.hpp"

#include <nlohmann/json.hpp>

#include "core/agent/search.hpp"
#include "core/agent/views.hpp"
#include "core/game/motion.hpp"

namespace afterstate {
namespace {

class ModernEpisode final : public Episode {
 public:
  ModernEpisode(const Encoder& encoder, const Output& output, const PlayOptions& options, int batch_rows,
                Game game, std::int64_t nodes)
      : encoder_(&encoder),
        output_(output),
        options_(options),
        limits_{.width = options.width, .batch_rows = batch_rows},
        game_(std::move(game)),
        search_(encoder, output),
        nodes_(nodes) {
    start_turn();
  }

  /// A search's buffers are hundreds of times the size of its game, so the copy searches afresh.
  [[nodiscard]] std::unique_ptr<Episode> clone() const override {
    return std::make_unique<ModernEpisode>(*encoder_, output_, options_, limits_.batch_rows, game_, nodes_);
  }

  [[nodiscard]] bool over() const override { return died() || at_limit(game_.totals(), options_); }

  const Inputs* question() override {
    if (over()) return nullptr;
    const Inputs* inputs = search_.question();
    ranked_ = inputs == nullptr;
    return inputs;
  }

  void answer(std::span<const float> outputs) override { search_.answer(outputs); }

  void play(std::size_t rank) override {
    if (over()) return;
    game_.play(search_.choice(rank).placement);
    nodes_ += search_.nodes();
    start_turn();
  }

  [[nodiscard]] Tally tally() const override {
    return {.totals = game_.totals(), .nodes = nodes_, .died = died()};
  }

  [[nodiscard]] Json view() const override {
    Json view = to_json(game_);
    view["choices"] = ranked_ ? choices_view(search_, game_.position()) : Json::array();
    return view;
  }

  [[nodiscard]] Inputs inputs_for(std::size_t rank) const override {
    Inputs inputs;
    inputs.reset(encoder_->inputs);
    const Afterstate child = search_.afterstate(search_.choice(rank).placement);
    std::get<EncodeAfterstates>(encoder_->encode)({game_.board(), visible_height}, {&child, 1}, inputs);
    return inputs;
  }

 private:
  /// A height under 20 is a test of nerve: the agent is not told, and loses when its stack passes it.
  [[nodiscard]] bool died() const {
    return game_.lost() || (options_.height < visible_height && game_.board().height() > options_.height);
  }

  void start_turn() {
    ranked_ = false;
    if (!over()) search_.start(game_.position(options_.previews), limits_);
  }

  const Encoder* encoder_;
  Output output_;
  PlayOptions options_;
  SearchLimits limits_;
  Game game_;
  Search search_;
  bool ranked_ = false;
  std::int64_t nodes_;
};

std::unique_ptr<Episode> start(const EpisodeSetup& setup) { return start_modern_episode(setup, {}); }

constexpr std::array<std::string_view, 2> figures{"quad_share", "attack_per_piece"};

}  // namespace

std::unique_ptr<Episode> start_modern_episode(const EpisodeSetup& setup, const Position& start) {
  return std::make_unique<ModernEpisode>(*setup.model.encoder, setup.model.output, setup.options,
                                         setup.batch_rows, Game(start, setup.seed, setup.options.scoring), 0);
}

extern const GameKind modern_game{"modern", start, figures, 10};

}  // namespace afterstate
