#include "trainer/learn/evolution/gene_map.hpp"

#include <cmath>
#include <utility>

namespace afterstate {

GeneMap::GeneMap(Fields& recipe, const LearnerSetup& setup)
    : conditioned_(recipe.flag("conditioned", false)),
      input_scales_(recipe.has("input_scales") ? recipe.numbers("input_scales", setup.encoder.inputs)
                                               : std::vector<float>(setup.encoder.inputs, 1)) {
  if (std::ranges::min(input_scales_) <= 0) recipe.refuse("input_scales", "must all be above zero");
  const std::vector<int> hidden = recipe.integers("hidden", {1, 1024}, 16, std::vector<int>{});
  const auto activation = recipe.choice<Activation>("activation", activation_names, Activation::sigmoid);
  const auto last = recipe.choice<Activation>("output_activation", activation_names, Activation::linear);
  int inputs = setup.encoder.inputs;
  for (const int width : hidden) shape_.push_back({std::exchange(inputs, width), width, activation});
  shape_.push_back({inputs, 1, last});

  if (setup.start == nullptr) return;
  shape_.clear();
  for (const Layer& layer : setup.start->layers)
    shape_.push_back({layer.inputs, layer.outputs, layer.activation});
}

float GeneMap::scale(std::size_t layer, std::size_t weight) const {
  if (layer == 0) return input_scales_[weight / shape_[0].outputs];
  if (!conditioned_) return 1;
  // A sigmoid's steepest slope is a quarter.
  const float gain = shape_[layer - 1].activation == Activation::sigmoid ? 4 : 1;
  return gain / std::sqrt(static_cast<float>(shape_[layer].inputs));
}

void GeneMap::shift_biases(std::size_t number, Layer& layer, float sign) const {
  if (!conditioned_ || number == 0 || shape_[number - 1].activation != Activation::sigmoid) return;
  for (std::size_t i = 0; i < layer.weights.size(); ++i)
    layer.biases[i % layer.outputs] += sign * layer.weights[i] / 2;
}

Network GeneMap::network(const Genome& genome) const {
  Network network{.layers = shape_};
  auto gene = genome.begin();
  for (std::size_t number = 0; number < shape_.size(); ++number) {
    Layer& layer = network.layers[number];

    for (int i = 0; i < layer.inputs * layer.outputs; ++i)
      layer.weights.push_back(*gene++ * scale(number, i));
    for (int i = 0; i < layer.outputs; ++i) layer.biases.push_back(has_biases() ? *gene++ : 0);
    shift_biases(number, layer, -1);
  }
  return network;
}

Genome GeneMap::genome(const Network& network) const {
  Genome genome;
  for (std::size_t number = 0; number < shape_.size(); ++number) {
    Layer layer = network.layers[number];
    shift_biases(number, layer, 1);
    for (std::size_t i = 0; i < layer.weights.size(); ++i)
      genome.push_back(layer.weights[i] / scale(number, i));
    if (has_biases()) genome.insert(genome.end(), layer.biases.begin(), layer.biases.end());
  }
  return genome;
}

Genome GeneMap::origin(Random& random) const {
  Genome genome;
  for (const Layer& layer : shape_) {
    const bool first = genome.empty();
    for (int i = 0; i < layer.inputs * layer.outputs; ++i) genome.push_back(first ? 0 : normal(random));
    if (has_biases()) genome.resize(genome.size() + layer.outputs);
  }
  return genome;
}

}  // namespace afterstate
