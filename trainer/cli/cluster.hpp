// Spreads games over every core of every rank. Games differ in length a thousandfold, so they are handed out
// as threads come free.
#pragma once

#include <functional>

#include "trainer/learn/workers.hpp"

namespace afterstate {

/// Every rank must make the same calls on it, in the same order.
class Cluster final : public Workers {
 public:
  /// `threads` is for each rank. 0 shares a machine's cores among its ranks.
  explicit Cluster(int threads);

  using Job = std::function<Json(std::size_t number)>;
  /// Returns false if no more jobs need be started.
  using Take = std::function<bool(std::size_t number, const Json& result)>;

  /// Runs jobs 0 to `count - 1`, which start in that order. `take` is called on the leader, one call at a
  /// time.
  void spread(std::size_t count, const Job& job, const Take& take) const;

  /// Every rank gets all the tallies.
  [[nodiscard]] std::vector<Tally> play(std::size_t count, const PlayGame& game) const override;
  /// Only the leader does, and it calls `finished` as each comes in.
  [[nodiscard]] std::vector<Tally> gather(std::size_t count, const PlayGame& game,
                                          const std::function<void()>& finished) const;

 private:
  struct Threads {
    int here;
  };
  explicit Cluster(Threads threads);

  int threads_;
};

Json to_message(const Totals& totals);
Totals totals_from(const Json& message);

}  // namespace afterstate
