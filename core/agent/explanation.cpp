#include "core/agent/explanation.hpp"

#include <nlohmann/json.hpp>

namespace afterstate {

Json explain(const Model& model, const Inference& inference, const Inputs& inputs) {
  const std::vector<Layer>& layers = model.network.value().layers;
  const bool linear =
      layers.size() == 1 && layers[0].outputs == 1 && layers[0].activation == Activation::linear;

  Json features = Json::array();
  for (const std::string_view name : model.encoder->features) {
    const std::size_t i = features.size();
    const float input = inputs.dense(0)[i];
    Json feature{{"name", name}, {"input", input}};
    if (linear) {
      feature["weight"] = layers[0].weights[i];
      feature["share"] = layers[0].weights[i] * input;
    }
    features.push_back(std::move(feature));
  }
  return {{"features", std::move(features)}, {"activations", inference.activations(inputs, 0)}};
}

}  // namespace afterstate
