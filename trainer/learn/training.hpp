// One run of a recipe: advances its learner, tries the model on held-out games now and then, and keeps the
// best.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "trainer/learn/learner.hpp"

namespace afterstate {

class Training {
 public:
  /// Throws an `Error` for any mistake in the recipe. `start` is a model to go on from.
  explicit Training(Json recipe, std::optional<Model> start = std::nullopt);

  /// Goes on exactly as the run that made the checkpoint would have.
  static Training resume(std::span<const std::uint8_t> checkpoint);
  [[nodiscard]] std::vector<std::uint8_t> checkpoint() const;

  /// Does a little more. Returns true if it added a point to the curve, and so may have a new best model.
  bool advance(const Workers& workers);

  /// Adds to the cost that models record. Only the caller has a clock.
  void add_cpu_seconds(double seconds) { cpu_seconds_ += seconds; }
  [[nodiscard]] double cpu_seconds() const { return cpu_seconds_; }

  [[nodiscard]] bool done() const { return steps() >= total_steps_ && evaluated_at_ == steps(); }
  [[nodiscard]] std::int64_t steps() const { return learner_->steps(); }
  [[nodiscard]] std::int64_t total_steps() const { return total_steps_; }
  [[nodiscard]] std::string_view step_name() const { return kind_->step_name; }
  [[nodiscard]] bool spreads() const { return kind_->spreads; }
  [[nodiscard]] const Json& recipe() const { return recipe_; }

  /// The key of `summarise` by which models are compared; higher is better.
  [[nodiscard]] const std::string& metric() const { return evaluation_.metric; }
  /// A list of points: `steps`, `cpu_seconds`, the metric's `value`, `deaths`, `best`, and the learner's
  /// report.
  [[nodiscard]] const Json& curve() const { return curve_; }

  [[nodiscard]] Model current() const;
  /// The best on the held-out games so far; the current one before any were played.
  [[nodiscard]] Model best() const;

 private:
  struct Evaluation {
    /// How many times in the run.
    int count = 0;
    int games = 0;
    std::string metric;
    PlayOptions play;
  };

  struct Best {
    Network network;
    std::int64_t steps = 0;
    Json result;
  };

  void read_evaluation(Fields fields);
  [[nodiscard]] bool evaluation_due() const;
  void evaluate(const Workers& workers);
  [[nodiscard]] Model model_with(Network network, std::int64_t at_steps, const Json& result) const;

  Json recipe_;
  std::optional<Model> start_;
  /// All but the network and the record of training.
  Model blank_;
  std::int64_t total_steps_ = 0;
  Evaluation evaluation_;
  const LearnerKind* kind_ = nullptr;
  std::unique_ptr<Learner> learner_;

  std::int64_t evaluated_at_ = -1;
  Json curve_ = Json::array();
  std::optional<Best> best_;
  double cpu_seconds_ = 0;
};

}  // namespace afterstate
