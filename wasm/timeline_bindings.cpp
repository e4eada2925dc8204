// A game played by a model, answered either by the engine's own inference or, batch by batch, from
// JavaScript.
#include <string>
#include <vector>

#include <emscripten/bind.h>
#include <nlohmann/json.hpp>

#include "core/agent/explanation.hpp"
#include "core/agent/modern_episode.hpp"
#include "core/agent/timeline.hpp"
#include "core/agent/views.hpp"
#include "core/error.hpp"
#include "wasm/guarded.hpp"
#include "wasm/loaded_model.hpp"
#include "wasm/typed_array.hpp"

namespace afterstate {
namespace {

EMSCRIPTEN_DECLARE_VAL_TYPE(Question);
EMSCRIPTEN_DECLARE_VAL_TYPE(Floats);

/// A call to ONNX Runtime Web costs as much as a hundred rows, so it is given many at once.
constexpr int graph_batch_rows = 4096;

struct ModelGame {
  LoadedModel loaded;
  Timeline timeline;
};

/// The setup has a `seed`, and may have `options` to override the model's and a modern `position` to start
/// from.
std::unique_ptr<ModelGame> start(const LoadedModel& loaded, const std::string& setup_text) {
  const Json document = parse_json(setup_text);
  Fields fields(document);
  EpisodeSetup setup{.model = *loaded.model,
                     .options = read_play_options(fields.object("options"), loaded.model->play),
                     .seed = static_cast<Seed>(fields.integer("seed", {0, max_count}))};
  if (!loaded.inference) setup.batch_rows = graph_batch_rows;
  auto episode = fields.has("position")
                     ? start_modern_episode(setup, read_position(fields.object("position")))
                     : start_episode(setup);
  fields.finish();
  return std::make_unique<ModelGame>(loaded, Timeline(std::move(episode)));
}

void go_to(ModelGame& game, double move) { game.timeline.go_to(static_cast<std::int64_t>(move)); }
void choose_rank(ModelGame& game, unsigned rank) { game.timeline.choose(rank); }

const Inference& inference_for(const ModelGame& game, const LoadedModel& network) {
  if (!network.inference || network.model->encoder != game.loaded.model->encoder) {
    throw Error("this network cannot answer for the model that started the game");
  }
  return *network.inference;
}

/// `network` may be a later version of the model that started the game, as it is while training goes on.
void think_with(ModelGame& game, const LoadedModel& network) {
  const Inference& inference = inference_for(game, network);
  std::vector<float> outputs;
  while (const Inputs* inputs = game.timeline.question()) {
    inference(*inputs, outputs);
    game.timeline.answer(outputs);
  }
}

Question question(ModelGame& game) {
  const Inputs* inputs = game.timeline.question();
  if (inputs == nullptr) return Question(emscripten::val::undefined());
  return Question(is_sparse(*game.loaded.model->encoder) ? typed_array(inputs->padded_indices())
                                                         : typed_array(inputs->values()));
}

void answer(ModelGame& game, const Floats& outputs) {
  game.timeline.answer(emscripten::convertJSArrayToNumberVector<float>(outputs));
}

std::string frame(const ModelGame& game) { return compact(to_json(game.timeline)); }

std::string explanation(const ModelGame& game, const LoadedModel& network, unsigned rank) {
  const Inference& inference = inference_for(game, network);
  return compact(explain(*network.model, inference, game.timeline.episode().inputs_for(rank)));
}

}  // namespace

EMSCRIPTEN_BINDINGS(timeline) {
  emscripten::register_type<Question>("Float32Array | Int32Array | undefined");
  emscripten::register_type<Floats>("Float32Array");
  emscripten::class_<ModelGame>("Timeline")
      .constructor(guarded<&start>)
      .function("goTo(move)", guarded<&go_to>)
      .function("choose(rank)", guarded<&choose_rank>)
      .function("think(network)", guarded<&think_with>)
      .function("question", guarded<&question>)
      .function("answer(outputs)", guarded<&answer>)
      .function("frame", guarded<&frame>)
      .function("explain(network, rank)", guarded<&explanation>);
}

}  // namespace afterstate
