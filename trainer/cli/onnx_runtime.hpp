#pragma once

#include <string>

#include "core/model/inputs.hpp"

namespace afterstate {

/// Runs an ONNX file's graph in ONNX Runtime, on the calling thread. `from_onnx` must have accepted the file.
Evaluator onnx_evaluator(const std::string& bytes);

}  // namespace afterstate
