// Models as ONNX files: the network as a standard graph, and the rest of the document as metadata.
#pragma once

#include <string>
#include <string_view>

#include "core/model/model.hpp"

namespace afterstate {

/// The bytes of a file that has passed the official checker.
std::string to_onnx(const Model& model);

/// The model has its network only if the graph is exactly what `to_onnx` writes. `encoder_name` may be empty.
Model from_onnx(const std::string& bytes, std::string_view encoder_name);

}  // namespace afterstate
