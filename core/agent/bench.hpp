// Fixed pieces of work on the tuned paths. Whoever runs them holds the clock.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

#include "core/model/model.hpp"

namespace afterstate {

struct BenchJob {
  std::string_view name;
  /// What `run` counts, in the plural.
  std::string_view unit;
  /// Does the same small amount of work on every call, and returns its count.
  std::function<std::int64_t()> run;
};

/// Perft, the model's inference, and its `search` if it plays the modern game, else its `play`. Throws an
/// `Error` unless Afterstate wrote its network.
std::vector<BenchJob> bench_jobs(const Model& model);

/// A sample of the batches that the model's play asks its network for, when they should have `batch_rows`.
std::vector<Inputs> bench_questions(const Model& model, int batch_rows);

/// A hash of what the rules do: perft counts, and every placement, score and attack of seeded games with
/// garbage. No floating point goes into it, so every build on every platform must give the same one.
std::uint64_t rules_signature();

}  // namespace afterstate
