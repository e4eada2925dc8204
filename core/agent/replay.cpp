#include "core/agent/replay.hpp"

#include <limits>

#include <nlohmann/json.hpp>

#include "core/agent/views.hpp"
#include "core/error.hpp"

namespace afterstate {
namespace {

constexpr std::string_view replay_format = "afterstate-replay";
constexpr int replay_version = 1;
constexpr int max_duration_ms = 24 * 60 * 60 * 1000;
constexpr std::size_t max_inputs = 2'000'000;
constexpr std::size_t max_handling_changes = 100'000;

/// An input is one number: the milliseconds since the last, then a bit of seat, three of key, and one of
/// down.
constexpr int input_bits = 5;

Json to_json(const Handling& handling) {
  return {{"repeat_delay_ms", handling.repeat_delay_ms},
          {"repeat_interval_ms", handling.repeat_interval_ms},
          {"soft_drop_interval_ms", handling.soft_drop_interval_ms}};
}

Handling read_handling(Fields fields) {
  constexpr Range<int> range{0, 1'000'000};
  const Handling handling{fields.small_integer("repeat_delay_ms", range),
                          fields.small_integer("repeat_interval_ms", range),
                          fields.small_integer("soft_drop_interval_ms", range)};
  fields.finish();
  return handling;
}

Json result_of(const Realtime& player) {
  Json result = to_json(player.game().totals());
  result["lost"] = player.game().lost();
  return result;
}

/// The same whatever order the file's keys are in.
std::string read_claim(Fields fields) {
  const auto count = [&](std::string_view key) { return fields.integer(key, {0, max_seed}); };
  Json claim =
      to_json(Totals{count("pieces"), count("lines"), count("score"), count("attack"), count("quads")});
  claim["lost"] = fields.flag("lost");
  fields.finish();
  return compact(claim);
}

std::vector<TimedInput> read_inputs(Fields& fields, int seats, std::int64_t duration_ms) {
  std::vector<TimedInput> inputs;
  std::int64_t time_ms = 0;
  for (const int code : fields.integers("inputs", {0, std::numeric_limits<int>::max()}, max_inputs)) {
    time_ms += code >> input_bits;
    const TimedInput input{time_ms, code >> 4 & 1, static_cast<Key>(code >> 1 & 7), (code & 1) != 0};
    if (input.seat >= seats || ordinal(input.key) >= std::ssize(key_names) || time_ms > duration_ms) {
      fields.refuse("inputs[" + std::to_string(inputs.size()) + "]",
                    "is not a key of one of the players during the game");
    }
    inputs.push_back(input);
  }
  return inputs;
}

}  // namespace

std::string write_replay(const Duel& duel) {
  const DuelRecord& record = duel.record();
  Json document{{"format", replay_format},
                {"version", replay_version},
                {"seed", record.seed},
                {"scoring", scoring_names[ordinal(record.scoring)]},
                {"duration_ms", duel.time_ms()}};
  for (int seat = 0; seat < duel.seats(); ++seat) {
    document["players"].push_back(
        {{"handling", to_json(record.handlings[seat])}, {"result", result_of(duel.player(seat))}});
  }
  document["handling_changes"] = Json::array();
  for (const HandlingChange& change : record.handling_changes) {
    document["handling_changes"].push_back(
        {{"time_ms", change.time_ms}, {"seat", change.seat}, {"handling", to_json(change.handling)}});
  }
  Json& inputs = document["inputs"] = Json::array();
  std::int64_t last_ms = 0;
  for (const TimedInput& input : record.inputs) {
    inputs.push_back((input.time_ms - last_ms) << input_bits | input.seat << 4 | ordinal(input.key) << 1 |
                     (input.down ? 1 : 0));
    last_ms = input.time_ms;
  }
  return pretty(document);
}

Playback::Playback(std::string_view text) : duel_(0, {Handling{}}) {
  if (text.size() > max_replay_bytes) throw Error("the replay is over the limit of 16 MB");
  const Json document = parse_json(text);
  Fields fields(document);
  fields.format(replay_format, replay_version);
  record_.seed = fields.integer("seed", {0, max_seed});
  record_.scoring = fields.choice<Scoring>("scoring", scoring_names);
  duration_ms_ = fields.integer("duration_ms", {0, max_duration_ms});
  for (Fields& player : fields.objects("players", 2)) {
    record_.handlings.push_back(read_handling(player.object("handling")));
    claims_.push_back(read_claim(player.object("result")));
    player.finish();
  }
  duel_ = Duel(record_.seed, record_.handlings, record_.scoring);

  std::int64_t last_ms = 0;
  for (Fields& change : fields.objects("handling_changes", max_handling_changes)) {
    last_ms = change.integer("time_ms", {last_ms, duration_ms_});
    record_.handling_changes.push_back({last_ms, change.small_integer("seat", {0, duel_.seats() - 1}),
                                        read_handling(change.object("handling"))});
    change.finish();
  }
  record_.inputs = read_inputs(fields, duel_.seats(), duration_ms_);
  fields.finish();
}

void Playback::advance(std::int64_t time_ms) {
  time_ms = std::min(time_ms, duration_ms_);
  const auto play_until = [this](std::int64_t until_ms) {
    const std::vector<TimedInput>& inputs = record_.inputs;
    while (next_input_ < inputs.size() && inputs[next_input_].time_ms <= until_ms)
      duel_.apply(inputs[next_input_++]);
    duel_.advance(until_ms);
  };
  // Handling matters only as time passes, so a change and a key in the same millisecond may come in either
  // order.
  for (; next_handling_ < record_.handling_changes.size(); ++next_handling_) {
    const HandlingChange& change = record_.handling_changes[next_handling_];
    if (change.time_ms > time_ms) break;
    play_until(change.time_ms);
    duel_.set_handling(change.seat, change.handling);
  }
  play_until(time_ms);
}

void Playback::verify() {
  advance(duration_ms_);
  for (int seat = 0; seat < duel_.seats(); ++seat) {
    const std::string result = compact(result_of(duel_.player(seat)));
    if (result != claims_[seat]) {
      throw Error("player " + std::to_string(seat + 1) + "'s keys lead to " + result +
                  ", but the replay claims " + claims_[seat]);
    }
  }
  if (duel_.time_ms() != duration_ms_)
    throw Error("the game ends before the duration that the replay claims");
}

}  // namespace afterstate
