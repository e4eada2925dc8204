#include <nlohmann/json.hpp>

#include "core/agent/modern_episode.hpp"
#include "core/agent/views.hpp"
#include "tests/fuzz/indifferent.hpp"
#include "tests/fuzz/target.hpp"

using namespace afterstate;

/// What a link or the page's editor gives. A position that is accepted must also be safe to play and to show.
void consume(std::string_view bytes) {
  const Json document = parse_json(bytes);
  const Position position = read_position(Fields(document));
  for (const char* encoder : {"modern-sparse", "modern-neural"}) {
    const Model model = bare_model(encoder);
    const auto episode =
        start_modern_episode({model, {.max_pieces = 2, .previews = 1, .width = 2}}, position);
    play_out(*episode, indifferent);
    static_cast<void>(episode->view());
  }
}
