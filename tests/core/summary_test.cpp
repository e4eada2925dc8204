#include "core/agent/summary.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>

using namespace afterstate;

namespace {

void check_interval(Interval interval, double low, double high) {
  CHECK_THAT(interval.low, Catch::Matchers::WithinAbs(low, 1e-3));
  CHECK_THAT(interval.high, Catch::Matchers::WithinAbs(high, 1e-3));
}

}  // namespace

TEST_CASE("intervals match the statistical tables") {
  check_interval(mean_interval(std::vector<double>{1, 2, 3}), -0.484, 4.484);
  check_interval(mean_interval(std::vector<double>{1, 2, 3, 4, 5, 6, 7, 8, 9, 10}), 3.334, 7.666);
  check_interval(share_interval(81, 263), 0.2553, 0.3662);
  check_interval(poisson_interval(0), 0, 3.689);
  check_interval(poisson_interval(10), 4.795, 18.390);
}
