// The model document. A JSON file is the whole of it. An ONNX file holds the network as a graph and the rest
// under the metadata key "afterstate". docs/models.md states the format.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "core/encode/encoder.hpp"
#include "core/model/network.hpp"
#include "core/model/output.hpp"
#include "core/model/play_options.hpp"

namespace afterstate {

inline constexpr std::string_view onnx_metadata_key = "afterstate";

/// Model files are refused above this size, before they are read.
inline constexpr std::size_t max_model_bytes = std::size_t{256} << 20;

struct Model {
  std::string name;
  std::string description;
  /// Names the game too.
  const Encoder* encoder = nullptr;
  Output output;
  PlayOptions play;
  /// Where it came from, if known: recipe, seed, cost, learning curve and held-out result. For people to
  /// read.
  std::shared_ptr<const Json> training;
  /// Absent when an ONNX graph does the work.
  std::optional<Network> network;
};

/// Reads the text of a JSON model file.
Model parse_model(std::string_view text);
Model read_model(const Json& document);

/// What an ONNX graph takes and gives for each row of a batch.
struct Signature {
  /// Whether its input is integers.
  bool sparse = false;
  std::int64_t inputs = 0;
  std::int64_t outputs = 0;
};

/// The model that an ONNX file is, from its graph's signature and our metadata. A file with no metadata gets
/// the named encoder, or else the only one that fits, and that encoder's defaults.
Model model_for_graph(Signature signature, std::optional<std::string_view> metadata,
                      std::string_view encoder_name = {});

/// The document without the network: an ONNX file's metadata, and what a model card shows.
Json describe(const Model& model);

/// The whole document. The model must have its network.
Json to_json(const Model& model);

}  // namespace afterstate
