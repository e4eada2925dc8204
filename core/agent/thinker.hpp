// A search together with its network and its budget, for callers that can wait for the answer.
#pragma once

#include <functional>

#include "core/agent/search.hpp"
#include "core/model/model.hpp"

namespace afterstate {

/// Seconds since any fixed moment.
using Clock = std::function<double()>;

struct Budget {
  SearchLimits limits;
  /// If above zero, the width is whatever this much time a piece pays for.
  double seconds = 0;
};

class Thinker {
 public:
  Thinker(const Model& model, Evaluator evaluator, Budget budget, Clock clock);

  /// Returns the finished search, which is good until the next call.
  const Search& think(const Position& position);

  /// What the last `think` took.
  [[nodiscard]] double seconds() const { return seconds_; }

 private:
  void run(const Position& position, int width);

  Search search_;
  Evaluator evaluator_;
  Budget budget_;
  Clock clock_;
  double seconds_ = 0;
  /// A running mean of the time that one line of the beam takes for each piece that is known.
  double seconds_per_line_ = 0;
};

}  // namespace afterstate
