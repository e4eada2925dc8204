#include "core/model/model.hpp"

#include <nlohmann/json.hpp>

#include "core/error.hpp"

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

bool fits(const Encoder& encoder, Signature signature) {
  return is_sparse(encoder) == signature.sparse && encoder.inputs == signature.inputs &&
         encoder.outputs == signature.outputs;
}

std::string to_string(Signature signature) {
  return std::to_string(signature.inputs) + (signature.sparse ? " indices in, " : " numbers in, ") +
         std::to_string(signature.outputs) + " out";
}

std::string to_string(const Encoder& encoder) {
  return std::string(encoder.name) + " (" + to_string({is_sparse(encoder), encoder.inputs, encoder.outputs}) +
         ")";
}

const Encoder& only_fit(Signature signature) {
  std::vector<const Encoder*> fitting;
  std::ranges::copy_if(encoders(), std::back_inserter(fitting),
                       [&](const Encoder* encoder) { return fits(*encoder, signature); });
  if (fitting.size() == 1) return *fitting.front();
  std::string list;
  for (const Encoder* encoder : fitting.empty() ? encoders() : fitting) {
    list += (list.empty() ? "" : ", ") + to_string(*encoder);
  }
  throw Error("the graph (" + to_string(signature) + ") fits " +
              (fitting.empty() ? "no encoder; there are " : "several encoders; choose from ") + list);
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
  if (!fits(*model.encoder, signature)) {
    throw Error("the graph (" + to_string(signature) + ") does not fit the encoder " +
                to_string(*model.encoder));
  }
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
