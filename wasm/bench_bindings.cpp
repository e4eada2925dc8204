// The measurements that scripts/ takes of the WebAssembly build.
#include <cstdint>
#include <string>
#include <vector>

#include <emscripten/bind.h>
#include <nlohmann/json.hpp>

#include "core/agent/bench.hpp"
#include "core/agent/opponent.hpp"
#include "core/model/inference.hpp"
#include "wasm/guarded.hpp"
#include "wasm/typed_array.hpp"

namespace afterstate {
namespace {

struct Bench {
  Model model;
  std::vector<BenchJob> jobs;
};

std::unique_ptr<Bench> open_bench(const std::string& model_text) {
  auto bench = std::make_unique<Bench>(parse_model(model_text));
  bench->jobs = bench_jobs(bench->model);
  return bench;
}

std::string contents(const Bench& bench) {
  Json result{{"model", bench.model.name},
              {"vector_instructions", vector_instructions()},
              {"inputs", bench.model.encoder->inputs}};
  for (const BenchJob& job : bench.jobs) result["jobs"].push_back({{"name", job.name}, {"unit", job.unit}});
  for (const Skill& skill : skills) result["skills"].push_back(skill.name);
  return compact(result);
}

double run(const Bench& bench, unsigned job) { return static_cast<double>(bench.jobs.at(job).run()); }

/// Each is the tensor that an ONNX graph of the model would be given.
emscripten::val questions(const Bench& bench, int batch_rows) {
  emscripten::val list = emscripten::val::array();
  for (const Inputs& inputs : bench_questions(bench.model, batch_rows)) {
    list.call<void>("push", is_sparse(*bench.model.encoder) ? typed_array(inputs.padded_indices())
                                                            : typed_array(inputs.values()));
  }
  return list;
}

std::string spar_skills(const Bench& bench, unsigned first, unsigned second, unsigned seed) {
  const Duel duel = spar(bench.model, make_evaluator(bench.model.network.value()),
                         {skills.at(first), skills.at(second)}, seed);
  Json result{{"winner", duel.winner().value_or(-1)}, {"time_ms", duel.time_ms()}};
  for (int seat = 0; seat < 2; ++seat) result["pieces"].push_back(duel.player(seat).game().totals().pieces);
  return compact(result);
}

}  // namespace

EMSCRIPTEN_BINDINGS(bench) {
  emscripten::function("rulesSignature", guarded<&rules_signature>);
  emscripten::class_<Bench>("Bench")
      .constructor(guarded<&open_bench>)
      .function("contents", guarded<&contents>)
      .function("run(job)", guarded<&run>)
      .function("questions(batchRows)", guarded<&questions>)
      .function("spar(first, second, seed)", guarded<&spar_skills>);
}

}  // namespace afterstate
