// Reading models. Structured values cross to JavaScript as JSON text; web/engine/types.ts gives their shapes.
#include <optional>
#include <string>

#include <emscripten/bind.h>
#include <nlohmann/json.hpp>

#include "core/model/fit.hpp"
#include "wasm/guarded.hpp"
#include "wasm/loaded_model.hpp"

namespace afterstate {
namespace {

LoadedModel from_json(const std::string& text) {
  auto model = std::make_shared<const Model>(parse_model(text));
  return {model, std::make_shared<const Inference>(model->network.value())};
}

/// `metadata` and `encoder` are empty where there is none.
LoadedModel from_graph(bool sparse, int inputs, int outputs, const std::string& metadata,
                       const std::string& encoder) {
  const auto document = metadata.empty() ? std::nullopt : std::optional<std::string_view>(metadata);
  return {std::make_shared<const Model>(model_for_graph({sparse, inputs, outputs}, document, encoder))};
}

std::string encoders_for(bool sparse, int inputs, int outputs) {
  Json names = Json::array();
  for (const Encoder* encoder : fitting_encoders({sparse, inputs, outputs})) names.push_back(encoder->name);
  return compact(names);
}

int row_width(const LoadedModel& loaded) { return loaded.model->encoder->inputs; }

std::string document(const LoadedModel& loaded) {
  Json result = describe(*loaded.model);
  if (loaded.model->network) result["parameters"] = parameter_count(*loaded.model->network);
  return compact(result);
}

}  // namespace

EMSCRIPTEN_BINDINGS(model) {
  emscripten::function("encodersFor(sparse, inputs, outputs)", guarded<&encoders_for>);
  emscripten::class_<LoadedModel>("Model")
      .class_function("fromJson(text)", guarded<&from_json>)
      .class_function("fromGraph(sparse, inputs, outputs, metadata, encoder)", guarded<&from_graph>)
      .function("rowWidth", &row_width)
      .function("document", guarded<&document>);
}

}  // namespace afterstate
