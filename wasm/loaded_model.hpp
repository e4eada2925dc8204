#pragma once

#include <memory>

#include "core/model/inference.hpp"
#include "core/model/model.hpp"

namespace afterstate {

/// A model as JavaScript holds it. Copies share their parts, so a game can outlive the handle that started
/// it.
struct LoadedModel {
  std::shared_ptr<const Model> model;
  /// Null when ONNX Runtime Web does the work.
  std::shared_ptr<const Inference> inference;
};

}  // namespace afterstate
