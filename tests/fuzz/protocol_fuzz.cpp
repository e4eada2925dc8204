#include <nlohmann/json.hpp>

#include "core/protocol/bot.hpp"
#include "tests/fuzz/indifferent.hpp"
#include "tests/fuzz/target.hpp"

using namespace afterstate;

/// The input is a list of messages.
void consume(std::string_view bytes) {
  const Model model = bare_model("modern-sparse");
  ProtocolBot bot(Thinker(model, indifferent, {.limits = {.width = 2}}, [] { return 0.0; }));
  for (const Json& message : parse_json(bytes)) bot.receive(message);
}
