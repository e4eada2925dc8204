#include "core/model/play_options.hpp"

#include <nlohmann/json.hpp>

namespace afterstate {

PlayOptions read_play_options(Fields fields, const PlayOptions& base) {
  const PlayOptions options{.max_lines = fields.integer("max_lines", {0, max_count}, base.max_lines),
                            .max_pieces = fields.integer("max_pieces", {0, max_count}, base.max_pieces),
                            .height = fields.small_integer("height", {4, visible_height}, base.height),
                            .scoring = fields.choice<Scoring>("scoring", scoring_names, base.scoring),
                            .previews = fields.small_integer("previews", {0, preview_count}, base.previews),
                            .width = fields.small_integer("width", {1, max_beam_width}, base.width)};
  fields.finish();
  return options;
}

Json to_json(const PlayOptions& options) {
  return {{"max_lines", options.max_lines}, {"max_pieces", options.max_pieces},
          {"height", options.height},       {"scoring", scoring_names[ordinal(options.scoring)]},
          {"previews", options.previews},   {"width", options.width}};
}

}  // namespace afterstate
