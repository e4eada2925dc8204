// A person's real-time game. It runs on the page's own thread, so no key press waits for a search.
#include <string>
#include <vector>

#include <emscripten/bind.h>
#include <nlohmann/json.hpp>

#include "core/agent/bout.hpp"
#include "core/agent/replay.hpp"
#include "core/agent/views.hpp"
#include "wasm/guarded.hpp"

namespace afterstate {
namespace {

/// More than any position has.
constexpr std::size_t max_placements = 4096;

std::string list_skills() {
  Json list = Json::array();
  for (const Skill& skill : skills) {
    list.push_back({{"name", skill.name},
                    {"key_interval_ms", skill.key_interval_ms},
                    {"slip", skill.slip},
                    {"options", {{"previews", skill.previews}, {"width", skill.width}}}});
  }
  return compact(list);
}

/// `skill` is a place in the list of skills, or negative for a game alone.
std::unique_ptr<Bout> start(double seed, Handling handling, int skill) {
  return std::make_unique<Bout>(static_cast<Seed>(seed), handling,
                                skill < 0 ? std::nullopt : std::optional(skills.at(skill)));
}

void advance(Bout& bout, double time_ms) { bout.advance(static_cast<std::int64_t>(time_ms)); }

void input(Bout& bout, double time_ms, const std::string& key, bool down) {
  bout.input(static_cast<std::int64_t>(time_ms), static_cast<Key>(choose("key", key, key_names)), down);
}

/// The answer has `pieces` and `placements`.
void aim(Bout& bout, const std::string& answer) {
  const Json document = parse_json(answer);
  Fields fields(document);
  std::vector<Placement> ranking;
  for (const Fields& placement : fields.objects("placements", max_placements)) {
    ranking.push_back(read_placement(placement));
  }
  bout.aim(fields.integer("pieces", {0, max_count}), std::move(ranking));
}

std::string view(const Bout& bout) { return compact(bout.view()); }
std::string moves(const Bout& bout) { return compact(bout.moves()); }

std::string replay(const Bout& bout) { return write_replay(bout.duel()); }

/// Refuses a replay whose keys do not lead to the result that it claims.
std::unique_ptr<Playback> open_replay(const std::string& text) {
  auto playback = std::make_unique<Playback>(text);
  Playback(*playback).verify();
  return playback;
}

Playback copy_replay(const Playback& playback) { return playback; }
double duration(const Playback& playback) { return static_cast<double>(playback.duration_ms()); }

std::string view_at(Playback& playback, double time_ms) {
  playback.advance(static_cast<std::int64_t>(time_ms));
  return compact(duel_view(playback.duel()));
}

}  // namespace

EMSCRIPTEN_BINDINGS(bout) {
  emscripten::function("skills", guarded<&list_skills>);
  emscripten::value_object<Handling>("Handling")
      .field("delay", &Handling::repeat_delay_ms)
      .field("rate", &Handling::repeat_interval_ms)
      .field("softDrop", &Handling::soft_drop_interval_ms);
  emscripten::class_<Bout>("Bout")
      .constructor(guarded<&start>)
      .function("advance(time)", guarded<&advance>)
      .function("input(time, key, down)", guarded<&input>)
      .function("setHandling(handling)", &Bout::set_handling)
      .function("aim(answer)", guarded<&aim>)
      .function("view", guarded<&view>)
      .function("moves", guarded<&moves>)
      .function("replay", guarded<&replay>);
  emscripten::class_<Playback>("Replay")
      .constructor(guarded<&open_replay>)
      .function("copy", guarded<&copy_replay>)
      .function("duration", guarded<&duration>)
      .function("viewAt(time)", guarded<&view_at>);
}

}  // namespace afterstate
