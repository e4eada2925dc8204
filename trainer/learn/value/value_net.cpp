#include "trainer/learn/value/value_net.hpp"

#include <cmath>

#include <nlohmann/json.hpp>

#include "core/model/integer_layer.hpp"
#include "core/model/quantise.hpp"
#include "trainer/learn/packing.hpp"

namespace afterstate {
namespace {

/// Only the first table starts at random, which is enough to tell the lanes apart. Every other pattern means
/// nothing until it has been seen, and those that never are cost nothing in a compressed file.
Network random_network(const Encoder& encoder, const ValueNetSettings& settings, Seed seed) {
  Random random{seed};
  const std::size_t lanes = settings.lanes;
  std::vector<float> weights(index_count(encoder) * lanes);
  for (float& weight : std::span(weights).subspan(lanes, encoder.tables[0].size * lanes)) {
    weight = random.between(-0.03F, 0.03F);
  }
  return {quantise(encoder, weights, std::vector<float>(lanes)),
          random_layers(settings.lanes, settings.hidden, 1, random)};
}

std::vector<Layer> with_output_scaled(std::vector<Layer> layers, float factor) {
  for (float& weight : layers.back().weights) weight *= factor;
  layers.back().biases[0] *= factor;
  return layers;
}

Eigen::VectorXf float_rows(const Embedding& embedding, float value_scale) {
  const Eigen::Index count = std::ssize(embedding.weights);
  Eigen::VectorXf rows(count + embedding.lanes);
  const float unit = std::ldexp(1.0F, -embedding.shift);
  rows << Eigen::VectorX<std::int16_t>::Map(embedding.weights.data(), count).cast<float>() * unit,
      Eigen::VectorXf::Map(embedding.skip.data(), embedding.lanes) / value_scale;
  return rows;
}

/// Calls `visit(column, indices, target)` for each sample.
template <class Visit>
void each_sample(std::span<const Samples> batches, Visit visit) {
  Eigen::Index column = 0;
  for (const Samples& batch : batches) {
    for (int row = 0; row < batch.inputs.rows(); ++row)
      visit(column++, batch.inputs.sparse(row), batch.targets[row]);
  }
}

/// Lanes in blocks of a fixed size, so that a block's sum stays in registers.
using Block = Eigen::Array<float, lane_block, 1>;

}  // namespace

ValueNet::ValueNet(const Encoder& encoder, const ValueNetSettings& settings, const Network* start, Seed seed)
    : ValueNet(encoder, settings, start != nullptr ? *start : random_network(encoder, settings, seed)) {
  // A new network's weights are drawn in its own units already.
  if (start == nullptr) head_ = Mlp(with_output_scaled(head_.layers(), value_scale_));
}

ValueNet::ValueNet(const Encoder& encoder, const ValueNetSettings& settings, const Network& network)
    : encoder_(&encoder),
      value_scale_(settings.value_scale),
      shift_(settings.shift),
      lanes_(network.layers.front().inputs),
      rows_(float_rows(network.embedding.value_or(Embedding{}), value_scale_)),
      row_gradients_(rows_.size()),
      row_optimiser_(rows_.size(), settings.embedding_epsilon),
      head_(with_output_scaled(network.layers, 1 / value_scale_)),
      head_optimiser_(head_.parameters().size()) {}

float ValueNet::fit(std::span<const Samples> batches, float learning_rate) {
  Eigen::Index count = 0;
  for (const Samples& batch : batches) count += batch.inputs.rows();
  if (count == 0) return 0;

  Eigen::RowVectorXf targets(count);
  sums_.resize(lanes_, count);
  each_sample(batches, [&](Eigen::Index column, std::span<const Index> indices, float target) {
    targets[column] = target / value_scale_;
    for (Eigen::Index lane = 0; lane < lanes_; lane += lane_block) {
      Block sum = Block::Zero();
      for (const Index index : indices) sum += Block::Map(&rows_[index * lanes_ + lane]);
      Block::Map(&sums_(lane, column)) = sum;
    }
  });
  active_ = sums_.cwiseMax(0.0F);
  const auto skip = rows_.tail(lanes_);
  const Matrix errors = head_.forward(active_) + skip.transpose() * sums_ - targets;

  const Matrix pull = errors.cwiseMax(-1.0F).cwiseMin(1.0F) / static_cast<float>(count);
  head_.backward(active_, pull, &sum_gradients_);
  sum_gradients_ = (sums_.array() > 0).select(sum_gradients_, 0.0F);
  sum_gradients_.noalias() += skip * pull.row(0);

  row_gradients_.setZero();
  row_gradients_.tail(lanes_).noalias() = sums_ * pull.row(0).transpose();
  each_sample(batches, [&](Eigen::Index column, std::span<const Index> indices, float /*target*/) {
    for (Eigen::Index lane = 0; lane < lanes_; lane += lane_block) {
      const Block gradient = Block::Map(&sum_gradients_(lane, column));
      for (const Index index : indices) Block::Map(&row_gradients_[index * lanes_ + lane]) += gradient;
    }
  });

  row_optimiser_.step(rows_, row_gradients_, learning_rate);
  head_optimiser_.step(head_.parameters(), head_.gradients(), learning_rate);
  return errors.cwiseAbs().mean() * value_scale_;
}

Network ValueNet::network() const {
  const Eigen::VectorXf skip = rows_.tail(lanes_) * value_scale_;
  Network network{quantise(*encoder_, {rows_.data(), rows_.data() + rows_.size() - lanes_},
                           {skip.data(), skip.data() + lanes_}, shift_),
                  with_output_scaled(head_.layers(), value_scale_)};
  round_for_integers(network);
  return network;
}

Json ValueNet::save() const {
  return {{"rows", pack(rows_)},
          {"row_optimiser", row_optimiser_.save()},
          {"head", pack(head_.parameters())},
          {"head_optimiser", head_optimiser_.save()}};
}

void ValueNet::restore(Fields state) {
  unpack(state, "rows", rows_);
  row_optimiser_.restore(state.object("row_optimiser"));
  unpack(state, "head", head_.parameters());
  head_optimiser_.restore(state.object("head_optimiser"));
}

}  // namespace afterstate
