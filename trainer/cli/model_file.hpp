// Models on disk, in either format.
#pragma once

#include <string>
#include <string_view>

#include "core/model/model.hpp"
#include "trainer/cli/files.hpp"

namespace afterstate {

struct ModelFile {
  Path path;
  Model model;
  /// The file itself, if it is ONNX.
  std::optional<std::string> onnx;
};

/// `name` is a .json or .onnx file, a run folder, or the name of a shipped model. `encoder_name` is for an
/// ONNX graph that does not say which encoder it is for.
ModelFile open_model(const std::string& name, std::string_view encoder_name = {});

/// The engine's own inference for a JSON file, and ONNX Runtime for an ONNX file.
Evaluator evaluator_for(const ModelFile& file);

/// How many rows a search should ask that evaluator about at once.
int batch_rows_for(const ModelFile& file);

/// The extension chooses the format.
void save_model(const Path& path, const Model& model);

}  // namespace afterstate
