#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "trainer/cli/player.hpp"
#include "trainer/cli/report.hpp"

namespace afterstate {
namespace {

/// Such as "46 indices of 6455 > 64 lanes > 16 relu > 1 linear".
std::string outline(const Network& network, const Encoder& encoder) {
  std::string text = fmt::format("{} numbers", encoder.inputs);
  if (network.embedding) {
    text = fmt::format("{} indices of {} > {} lanes", encoder.inputs, index_count(encoder),
                       network.embedding->lanes);
  }
  for (const Layer& layer : network.layers) {
    text += fmt::format(" > {} {}", layer.outputs, activation_names[ordinal(layer.activation)]);
  }
  return text;
}

Json position_after(const Player& player, Seed seed, int moves) {
  const auto episode = player.start(seed);
  std::vector<float> outputs;
  for (int move = 0; !episode->over(); ++move) {
    think(*episode, player.evaluator, outputs);
    if (move == moves) return episode->view();
    episode->play(0);
  }
  throw Error(fmt::format("the game is over before move {}; give a smaller --moves", moves));
}

/// The fields that tell one action from another, without what is only there to be drawn.
std::string action_text(Json choice) {
  if (choice.contains("placement")) choice.update(Json(choice["placement"]));
  std::string text;
  for (const auto& [key, value] : choice.items()) {
    const bool blank = value.is_string() && value.get<std::string>().empty();
    if (key == "value" || value.is_structured() || value == false || blank || value == "none") continue;
    text += value.is_string() ? value.get<std::string>() : value == true ? key : key + "=" + compact(value);
    text += ' ';
  }
  return text;
}

}  // namespace

void inspect(const InspectArguments& arguments) {
  const Player player(arguments.player);
  const Model& model = player.file.model;
  Json report{{"file", player.file.path.string()}, {"runtime", player.file.onnx ? "ONNX Runtime" : "engine"}};
  report.update(describe(model));
  if (model.network) {
    report["network"] = outline(*model.network, *model.encoder);
    report["parameters"] = parameter_count(*model.network);
  }
  const Json position = arguments.q ? position_after(player, arguments.seed, arguments.moves) : Json();
  if (arguments.json) {
    if (arguments.q) report["q"] = position;
    print_report(report, true);
  } else if (arguments.q) {
    for (const Json& choice : position["choices"]) {
      fmt::println("{:>10.4f}  {}", choice["value"].get<double>(), action_text(choice));
    }
  } else {
    if (model.training) report["training"].erase("curve");
    print_report(report, false);
  }
}

}  // namespace afterstate
