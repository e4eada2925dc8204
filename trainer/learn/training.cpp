#include "trainer/learn/training.hpp"

#include <cmath>
#include <utility>

#include "core/agent/summary.hpp"
#include "core/error.hpp"
#include "core/model/inference.hpp"

namespace afterstate {
namespace {

constexpr std::string_view recipe_format = "afterstate-recipe";
constexpr int recipe_version = 1;
constexpr std::string_view checkpoint_format = "afterstate-checkpoint";
constexpr int checkpoint_version = 1;

double to_hundredths(double seconds) { return std::round(seconds * 100) / 100; }

}  // namespace

Training::Training(Json recipe, std::optional<Model> start)
    : recipe_(std::move(recipe)), start_(std::move(start)) {
  Fields fields(recipe_);
  fields.format(recipe_format, recipe_version);
  const Encoder& encoder = find_encoder(fields.text("encoder"));
  blank_ = {.name = fields.text("name", ""),
            .description = fields.text("description", ""),
            .encoder = &encoder,
            .play = read_play_options(fields.object("play"), encoder.play)};
  if (start_ && start_->encoder != &encoder) {
    throw Error("the model to go on from uses the encoder " + std::string(start_->encoder->name) +
                ", but the recipe uses " + std::string(encoder.name));
  }
  if (start_ && !start_->network) throw Error("training can only go on from a model that Afterstate wrote");

  total_steps_ = fields.integer("steps", {1, max_count});
  read_evaluation(fields.object("evaluation"));
  kind_ = &find_learner(fields.text("learner"));
  learner_ = kind_->make(fields, {.encoder = encoder,
                                  .play = blank_.play,
                                  .seed = static_cast<Seed>(fields.integer("seed", {0, max_count}, 1)),
                                  .steps = total_steps_,
                                  .start = start_ && start_->network ? &*start_->network : nullptr});
  blank_.output = learner_->output();
  fields.finish();
}

void Training::read_evaluation(Fields fields) {
  evaluation_ = {.count = fields.small_integer("count", {1, 10000}, 10),
                 .games = fields.small_integer("games", {1, 1000000}, 10),
                 .metric = fields.text("metric", "mean_score"),
                 .play = read_play_options(fields.object("play"), blank_.play)};
  fields.finish();

  const Tally nothing;
  const Json example = summarise(game_of(blank_), {&nothing, 1});
  std::vector<std::string_view> metrics;
  for (auto item = example.begin(); item != example.end(); ++item) {
    if (item->is_number()) metrics.push_back(item.key());
  }
  choose("evaluation.metric", evaluation_.metric, metrics);
}

bool Training::evaluation_due() const {
  // A model that we go on from is tried first, so that the run never ends with a worse one.
  if (steps() == 0) return start_ && evaluated_at_ < 0;
  const std::int64_t interval = (total_steps_ + evaluation_.count - 1) / evaluation_.count;
  return steps() >= total_steps_ || steps() / interval > std::max<std::int64_t>(evaluated_at_, 0) / interval;
}

bool Training::advance(const Workers& workers) {
  if (done()) return false;
  if (evaluation_due()) {
    evaluate(workers);
    return true;
  }
  learner_->advance(workers);
  return false;
}

void Training::evaluate(const Workers& workers) {
  Network network = steps() == 0 && start_ && start_->network ? *start_->network : learner_->network();
  const Evaluator evaluator = make_evaluator(network);
  const std::vector<Tally> tallies = workers.play(evaluation_.games, [&](std::size_t game) {
    return play_out(*start_episode({blank_, evaluation_.play, held_out_seed(game)}), evaluator);
  });
  Json result = summarise(game_of(blank_), tallies);
  result["play"] = to_json(evaluation_.play);

  const bool is_best = !best_ || result[metric()] >= best_->result[metric()];
  Json point{{"steps", steps()},
             {"cpu_seconds", to_hundredths(cpu_seconds_)},
             {"value", result[metric()]},
             {"deaths", result["deaths"]},
             {"best", is_best}};
  point.update(learner_->report());
  curve_.push_back(std::move(point));
  evaluated_at_ = steps();
  if (is_best) best_ = {std::move(network), steps(), std::move(result)};
}

Model Training::model_with(Network network, std::int64_t at_steps, const Json& result) const {
  Json record{{"recipe", recipe_},        {"seed", recipe_.value("seed", Json(1))},     {"steps", at_steps},
              {"step_name", step_name()}, {"cpu_seconds", to_hundredths(cpu_seconds_)}, {"metric", metric()},
              {"curve", curve_}};
  if (!result.is_null()) record["held_out"] = result;
  if (start_) {
    record["from"] = {{"name", start_->name}};
    // Only a summary, so that a long chain of runs does not nest ever deeper.
    for (const char* key : {"recipe", "steps", "cpu_seconds"}) {
      if (start_->training && start_->training->contains(key))
        record["from"][key] = start_->training->at(key);
    }
  }
  Model model = blank_;
  model.network = std::move(network);
  model.training = std::make_shared<const Json>(std::move(record));
  return model;
}

Model Training::current() const { return model_with(learner_->network(), steps(), nullptr); }

Model Training::best() const {
  return best_ ? model_with(best_->network, best_->steps, best_->result) : current();
}

std::vector<std::uint8_t> Training::checkpoint() const {
  Json state{{"format", checkpoint_format},   {"version", checkpoint_version}, {"recipe", recipe_},
             {"evaluated_at", evaluated_at_}, {"cpu_seconds", cpu_seconds_},   {"curve", curve_}};
  if (start_) state["start"] = to_json(*start_);
  if (best_) {
    state["best"] = {{"steps", best_->steps}, {"result", best_->result}};
    state["best"]["network"] = to_json(best_->network);
  }
  state["learner"] = learner_->save();
  return Json::to_cbor(state);
}

Training Training::resume(std::span<const std::uint8_t> checkpoint) {
  const Json state = parse_cbor(checkpoint);
  Fields fields(state);
  fields.format(checkpoint_format, checkpoint_version);
  Training training(fields.value("recipe"),
                    fields.has("start") ? std::optional(read_model(fields.value("start"))) : std::nullopt);
  training.evaluated_at_ = fields.integer("evaluated_at", {-1, max_count});
  training.cpu_seconds_ = fields.number("cpu_seconds", {0, 1e12F});
  fields.objects("curve", 100000);  // Refuses anything but a list of points.
  training.curve_ = fields.value("curve");
  if (fields.has("best")) {
    Fields best = fields.object("best");
    best.object("result").value(training.metric());  // Refuses a result that cannot be compared.
    training.best_ = {read_network(best.object("network"), *training.blank_.encoder),
                      best.integer("steps", {0, max_count}), best.value("result")};
  }
  training.learner_->restore(fields.object("learner"));
  fields.finish();
  return training;
}

}  // namespace afterstate
