#include "trainer/cli/player.hpp"

#include <nlohmann/json.hpp>

namespace afterstate {
namespace {

PlayOptions options_from(const PlayerArguments& arguments, const PlayOptions& base) {
  Json changes = Json::object();
  const auto change = [&](const char* key, const auto& value) {
    if (value) changes[key] = *value;
  };
  // Whoever asks for a number of pieces does not mean to be stopped sooner by the model's usual limit.
  if (arguments.max_pieces.value_or(0) > 0) changes["max_lines"] = 0;
  if (arguments.max_lines.value_or(0) > 0) changes["max_pieces"] = 0;
  change("max_lines", arguments.max_lines);
  change("max_pieces", arguments.max_pieces);
  change("height", arguments.height);
  change("scoring", arguments.scoring);
  change("previews", arguments.previews);
  change("width", arguments.width);
  return read_play_options(Fields(changes), base);
}

}  // namespace

Player::Player(const PlayerArguments& arguments)
    : file(open_model(arguments.model, arguments.encoder)),
      options(options_from(arguments, file.model.play)),
      evaluator(evaluator_for(file)) {}

std::unique_ptr<Episode> Player::start(Seed seed) const {
  return start_episode({file.model, options, seed, batch_rows_for(file)});
}

}  // namespace afterstate
