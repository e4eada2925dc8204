#include "core/model/output.hpp"

#include <nlohmann/json.hpp>

namespace afterstate {

Rewards read_rewards(Fields fields, const Rewards& base) {
  constexpr Range<float> range{-1e6F, 1e6F};
  Rewards rewards{.lines = base.lines,
                  .attack = fields.number("attack", range, base.attack),
                  .sent = fields.number("sent", range, base.sent),
                  .t_spin = fields.number("t_spin", range, base.t_spin),
                  .quad_run = fields.number("quad_run", range, base.quad_run),
                  .death = fields.number("death", range, base.death)};
  if (fields.has("lines"))
    std::ranges::copy(fields.numbers("lines", rewards.lines.size()), rewards.lines.begin());
  fields.finish();
  return rewards;
}

Output read_output(Fields fields) {
  Output output{.meaning = fields.choice<Meaning>("meaning", meaning_names),
                .discount = fields.number("discount", {0, 1}, 1)};
  if (output.meaning == Meaning::value) output.rewards = read_rewards(fields.object("rewards"));
  fields.finish();
  return output;
}

Json to_json(const Output& output) {
  Json result{{"meaning", meaning_names[ordinal(output.meaning)]}, {"discount", shortest(output.discount)}};
  if (output.meaning != Meaning::value) return result;
  Json& rewards = result["rewards"];
  for (const float for_lines : output.rewards.lines) rewards["lines"].push_back(shortest(for_lines));
  rewards["attack"] = shortest(output.rewards.attack);
  if (output.rewards.sent != 0) rewards["sent"] = shortest(output.rewards.sent);
  rewards["t_spin"] = shortest(output.rewards.t_spin);
  rewards["quad_run"] = shortest(output.rewards.quad_run);
  rewards["death"] = shortest(output.rewards.death);
  return result;
}

}  // namespace afterstate
