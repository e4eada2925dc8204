// The learners, on one thread.
#include <cstdint>
#include <span>
#include <string>

#include <emscripten/bind.h>

#include "trainer/learn/recipe.hpp"
#include "trainer/learn/training.hpp"
#include "wasm/guarded.hpp"
#include "wasm/typed_array.hpp"

namespace afterstate {
namespace {

EMSCRIPTEN_DECLARE_VAL_TYPE(Bytes);

Bytes bytes_of(std::span<const std::uint8_t> bytes) { return Bytes(typed_array(bytes)); }

/// Embind passes a Uint8Array as a string.
std::span<const std::uint8_t> as_bytes(const std::string& text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

std::string recipes() {
  Json list = Json::array();
  for (const BuiltInRecipe& recipe : built_in_recipes()) list.push_back(parse_json(recipe.text));
  return compact(list);
}

Training start(const std::string& recipe) { return Training(parse_json(recipe)); }
Training resume(const std::string& checkpoint) { return Training::resume(as_bytes(checkpoint)); }
Bytes checkpoint(const Training& training) { return bytes_of(training.checkpoint()); }

bool advance(Training& training) { return training.advance(Workers()); }

std::string progress(const Training& training) {
  return compact({{"recipe", training.recipe()},
                  {"steps", training.steps()},
                  {"total_steps", training.total_steps()},
                  {"step_name", training.step_name()},
                  {"cpu_seconds", training.cpu_seconds()},
                  {"metric", training.metric()},
                  {"curve", training.curve()},
                  {"done", training.done()}});
}

Bytes current_model(const Training& training) {
  return bytes_of(as_bytes(compact(to_json(training.current()))));
}
Bytes best_model(const Training& training) { return bytes_of(as_bytes(pretty(to_json(training.best())))); }

}  // namespace

EMSCRIPTEN_BINDINGS(training) {
  emscripten::register_type<Bytes>("Uint8Array<ArrayBuffer>");
  emscripten::function("recipes", guarded<&recipes>);
  emscripten::class_<Training>("Training")
      .class_function("start(recipe)", guarded<&start>, emscripten::return_value_policy::take_ownership())
      .class_function("resume(checkpoint)", guarded<&resume>,
                      emscripten::return_value_policy::take_ownership())
      .function("checkpoint", guarded<&checkpoint>)
      .function("advance", guarded<&advance>)
      .function("addCpuSeconds(seconds)", &Training::add_cpu_seconds)
      .function("done", &Training::done)
      .function("progress", guarded<&progress>)
      .function("currentModel", guarded<&current_model>)
      .function("bestModel", guarded<&best_model>);
}

}  // namespace afterstate
