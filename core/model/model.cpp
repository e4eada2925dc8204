#include "core/model/model.hpp"

#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "core/model/fit.hpp"

namespace afterstate {
namespace {

constexpr std::string_view model_format = "afterstate-model";
constexpr int model_version = 1;

/// Reads all but the network.
Model read_description(Fields& fields) {
  fields.format(model_format, model_version);
  Model model{.name = fields.text("name", ""),
              .description = fields.text("description", ""),
              .encoder = &find_encoder(fields.text("encoder")),
              .output = read_output(fields.object("output")),
              .play = read_play_options(fields.object("play"), model.encoder->play)};
  const Encoder& encoder = *model.encoder;
  const std::string to_fit = " to fit the encoder " + std::string(encoder.name);
  if (fields.text("game") != encoder.game)
    fields.refuse("game", "must be " + std::string(encoder.game) + to_fit);
  if (model.output.meaning != encoder.meaning) {
    fields.refuse("output.meaning",
                  "must be " + std::string(meaning_names[ordinal(encoder.meaning)]) + to_fit);
  }
  if (fields.has("training")) {
    fields.object("training");  // Refuses anything but an object.
    model.training = std::make_shared<const Json>(fields.value("training"));
  }
  return model;
}

}  // namespace

Model parse_model(std::string_view text) {
  if (text.size() > max_model_bytes) throw Error("the file is over the limit of 256 MB");
  return read_model(parse_json(text));
}

Model read_model(const Json& document) {
  Fields fields(document);
  Model model = read_description(fields);
  model.network = read_network(Fields(fields.value("network"), "network"), *model.encoder);
  fields.finish();
  return model;
}

Model model_for_graph(Signature signature, std::optional<std::string_view> metadata,
                      std::string_view encoder_name) {
  Model model;
  if (metadata) {
    const Json document = parse_json(*metadata);
    Fields fields(document);
    model = read_description(fields);
    fields.finish();
  } else {
    const Encoder& encoder = encoder_name.empty() ? only_fit(signature) : find_encoder(encoder_name);
    model = {.encoder = &encoder, .output = {.meaning = encoder.meaning}, .play = encoder.play};
  }
  check_fit(*model.encoder, signature);
  return model;
}

Json describe(const Model& model) {
  Json document{
      {"format", model_format},           {"version", model_version},    {"name", model.name},
      {"description", model.description}, {"game", model.encoder->game}, {"encoder", model.encoder->name},
      {"output", to_json(model.output)},  {"play", to_json(model.play)}};
  if (model.training) document["training"] = *model.training;
  return document;
}

Json to_json(const Model& model) {
  if (!model.network) throw Error("this model's network is an ONNX graph that Afterstate did not write");
  Json document = describe(model);
  document["network"] = to_json(*model.network);
  return document;
}

}  // namespace afterstate
