// What one thread needs to run the networks on its part of a batch. How a batch is split depends on its size
// alone, so the number of threads changes no result.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "trainer/learn/q/environment.hpp"
#include "trainer/learn/q/q_network.hpp"

namespace afterstate {

/// Fewer games or samples than these are not worth handing to another thread, and more shards than this are
/// not worth adding up.
inline constexpr int least_games_a_shard = 64;
inline constexpr int least_samples_a_shard = 256;
inline constexpr int most_shards = 16;

constexpr int shards_for(int count, int least) { return std::clamp(count / least, 1, most_shards); }

struct Shard {
  /// Copies, which share the parameters of the learner's own.
  QNetwork network;
  QNetwork target;
  /// Scratch space: one state's input, and a batch of them.
  std::vector<float> input;
  SparseBatch inputs;
  /// The sum of the sizes of its samples' errors.
  float error = 0;

  /// Sets `inputs` to what the network sees of `state(item)` for each item.
  template <class Item, class State>
  void observe(const Environment& environment, std::span<Item> items, State state) {
    inputs.clear();
    for (const Item& item : items) {
      environment.observe(state(item), input);
      inputs.add(input);
    }
  }
};

/// Calls `job(shard, its part of the items)` for each of the first `count` shards.
template <class Item, class Job>
void in_shards(const Workers& workers, std::vector<Shard>& shards, std::size_t count,
               std::vector<Item>& items, Job job) {
  if (count == 1) return job(shards[0], std::span(items));
  workers.for_each(count, [&](std::size_t shard) {
    const auto border = [&](std::size_t number) { return items.data() + items.size() * number / count; };
    job(shards[shard], std::span(border(shard), border(shard + 1)));
  });
}

}  // namespace afterstate
