#include <nlohmann/json.hpp>

#include "core/agent/episode.hpp"
#include "core/model/inference.hpp"
#include "tests/fuzz/target.hpp"

using namespace afterstate;

/// A model that is accepted must also be safe to play and to write.
void consume(std::string_view bytes) {
  const Model model = parse_model(bytes);
  PlayOptions options = model.play;
  options.max_pieces = 3;
  options.width = std::min(options.width, 2);
  play_out(*start_episode({model, options}), make_evaluator(model.network.value()));
  pretty(to_json(model));
}
