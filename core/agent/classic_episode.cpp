#include <cmath>
#include <numeric>

#include <nlohmann/json.hpp>

#include "core/agent/answers.hpp"
#include "core/agent/drops.hpp"
#include "core/agent/episode.hpp"
#include "core/agent/views.hpp"

namespace afterstate {
namespace {

class ClassicEpisode final : public Episode {
 public:
  explicit ClassicEpisode(const EpisodeSetup& setup)
      : encoder_(setup.model.encoder), options_(setup.options), random_{setup.seed} {
    next_piece();
  }

  [[nodiscard]] std::unique_ptr<Episode> clone() const override {
    return std::make_unique<ClassicEpisode>(*this);
  }

  [[nodiscard]] bool over() const override {
    return drops_.children().empty() || at_limit(totals_, options_);
  }

  const Inputs* question() override {
    if (over() || !values_.empty()) return nullptr;
    encode(drops_.children(), inputs_);
    return &inputs_;
  }

  void answer(std::span<const float> outputs) override {
    check_answers(outputs, drops_.children().size());
    values_.assign(outputs.begin(), outputs.end());
    // So that higher is better for every model.
    if (is_risk()) std::ranges::transform(values_, values_.begin(), std::negate{});
    nodes_ += std::ssize(values_);
  }

  void play(std::size_t rank) override {
    const Afterstate& child = drops_.children()[drop_of_rank(rank)];
    board_ = child.board;
    paint_.lock(child.placement, child.clear.rows);
    totals_.pieces += 1;
    totals_.lines += child.clear.lines;
    totals_.quads += child.clear.lines == 4 ? 1 : 0;
    totals_.score = totals_.lines;
    next_piece();
  }

  [[nodiscard]] Tally tally() const override {
    return {.totals = totals_, .nodes = nodes_, .died = drops_.children().empty()};
  }

  /// A model of risk gives each choice its `risk`, and minus the logarithm of that as its `value`.
  [[nodiscard]] Json view() const override {
    Json view{{"rows", paint_.rows(options_.height)},
              {"piece", std::string(1, letter(piece_))},
              {"totals", to_json(totals_)},
              {"lost", drops_.children().empty()},
              {"choices", Json::array()}};
    for (const std::size_t drop : ranking()) {
      const Afterstate& child = drops_.children()[drop];
      Json choice{{"placement", to_json(child.placement)},
                  {"value", shortest(values_[drop])},
                  {"lines", child.clear.lines}};
      if (is_risk()) choice["risk"] = std::min(std::exp(-static_cast<double>(values_[drop])), 1.0);
      view["choices"].push_back(std::move(choice));
    }
    return view;
  }

  [[nodiscard]] Inputs inputs_for(std::size_t rank) const override {
    Inputs inputs;
    encode(drops_.children().subspan(drop_of_rank(rank), 1), inputs);
    return inputs;
  }

 private:
  [[nodiscard]] bool is_risk() const { return encoder_->meaning == Meaning::log_risk; }

  void next_piece() {
    piece_ = draw_uniform(random_);
    drops_.find(board_, piece_, options_.height);
    values_.clear();
  }

  void encode(std::span<const Afterstate> children, Inputs& inputs) const {
    inputs.reset(encoder_->inputs);
    std::get<EncodeAfterstates>(encoder_->encode)({board_, options_.height}, children, inputs);
  }

  [[nodiscard]] std::vector<std::size_t> ranking() const {
    std::vector<std::size_t> drops(values_.size());
    std::iota(drops.begin(), drops.end(), 0);
    std::ranges::sort(drops, {}, [&](std::size_t drop) { return std::pair(-values_[drop], drop); });
    return drops;
  }

  [[nodiscard]] std::size_t drop_of_rank(std::size_t rank) const {
    check_rank(rank, values_.size());
    return rank == 0 ? std::ranges::max_element(values_) - values_.begin() : ranking()[rank];
  }

  const Encoder* encoder_;
  PlayOptions options_;
  Random random_;
  Board board_;
  Paint paint_;
  Piece piece_ = Piece::i;
  Drops drops_;
  Inputs inputs_;
  /// One for each drop, once the network has answered.
  std::vector<float> values_;
  Totals totals_;
  std::int64_t nodes_ = 0;
};

std::unique_ptr<Episode> start(const EpisodeSetup& setup) { return std::make_unique<ClassicEpisode>(setup); }

constexpr std::array<std::string_view, 1> figures{"lines_per_death"};

}  // namespace

extern const GameKind classic_game{"classic", start, figures, 100};

}  // namespace afterstate
