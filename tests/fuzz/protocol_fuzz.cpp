#include <nlohmann/json.hpp>

#include "core/protocol/bot.hpp"
#include "tests/fuzz/target.hpp"

using namespace afterstate;

/// The input is a list of messages.
void consume(std::string_view bytes) {
  const Model model{.encoder = &find_encoder("modern-sparse"), .output = {.meaning = Meaning::value}};
  const Evaluator indifferent = [](const Inputs& inputs, std::vector<float>& outputs) {
    outputs.assign(inputs.rows(), 0);
  };
  ProtocolBot bot(Thinker(model, indifferent, {}, [] { return 0.0; }));
  for (const Json& message : parse_json(bytes)) bot.receive(message);
}
