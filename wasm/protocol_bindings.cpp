// The Tetris Bot Protocol bot. Messages cross as JSON text.
#include <memory>
#include <string>

#include <emscripten/bind.h>
#include <emscripten/emscripten.h>
#include <nlohmann/json.hpp>

#include "core/model/inference.hpp"
#include "core/protocol/bot.hpp"
#include "wasm/guarded.hpp"

namespace afterstate {
namespace {

Budget read_budget(const std::string& text, const Model& model) {
  const Json document = parse_json(text);
  Fields fields(document);
  if (fields.has("width") && fields.has("ms")) fields.refuse("ms", "takes the place of width; give only one");
  const Budget budget{
      .limits = {.width = fields.small_integer("width", {1, max_beam_width}, model.play.width)},
      .seconds = fields.number("ms", {0, 60'000}, 0) / 1000};
  fields.finish();
  return budget;
}

/// A browser has no clock of processor time.
double wall_seconds() { return emscripten_get_now() / 1000; }

struct ModelBot {
  ModelBot(const std::string& model_text, const std::string& budget)
      : model(parse_model(model_text)),
        bot(Thinker(model, make_evaluator(model.network.value()), read_budget(budget, model), wall_seconds)) {
  }

  Model model;
  ProtocolBot bot;
};

/// The budget may have `width` or `ms`.
std::unique_ptr<ModelBot> start(const std::string& model_text, const std::string& budget) {
  return std::make_unique<ModelBot>(model_text, budget);
}

std::string info(const ModelBot& player) {
  return compact(ProtocolBot::info(player.model, AFTERSTATE_VERSION));
}

std::string receive(ModelBot& player, const std::string& message) {
  return compact(player.bot.receive(parse_json(message)));
}

}  // namespace

EMSCRIPTEN_BINDINGS(protocol) {
  emscripten::class_<ModelBot>("Bot")
      .constructor(guarded<&start>)
      .function("info", guarded<&info>)
      .function("receive(message)", guarded<&receive>);
}

}  // namespace afterstate
