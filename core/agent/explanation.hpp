#pragma once

#include "core/model/inference.hpp"
#include "core/model/model.hpp"

namespace afterstate {

/// What happened inside a model's network for the first row of `inputs`. The model must have its network.
///
/// `activations` lists each stage's outputs. If the encoder names its features there are `features`, each
/// with its `name` and `input`; in a network of one linear unit each also has its `weight` and its `share` of
/// the output.
Json explain(const Model& model, const Inference& inference, const Inputs& inputs);

}  // namespace afterstate
