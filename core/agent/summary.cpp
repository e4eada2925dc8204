#include "core/agent/summary.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <functional>
#include <numeric>

#include <nlohmann/json.hpp>

namespace afterstate {
namespace {

/// The 97.5th percentile of the normal distribution.
constexpr double z = 1.959964;

/// The same of Student's t: exact for few degrees of freedom, then a series that is good to three digits.
double t_quantile(std::size_t degrees) {
  constexpr std::array exact{12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306};
  if (degrees <= exact.size()) return exact[degrees - 1];
  const auto n = static_cast<double>(degrees);
  return z + 2.3723 / n + 2.8225 / (n * n) + 2.5559 / (n * n * n);
}

/// The mean at which seeing at most `events` has this probability, by bisection.
double poisson_mean(std::int64_t events, double probability) {
  const auto count = static_cast<double>(events);
  double low = 0;
  double high = count + 10 * std::sqrt(count) + 10;
  for (int step = 0; step < 50; ++step) {
    const double mean = (low + high) / 2;
    double at_most = 0;
    double log_term = -mean;
    for (std::int64_t k = 1; k <= events + 1; ++k) {
      at_most += std::exp(log_term);
      log_term += std::log(mean / static_cast<double>(k));
    }
    (at_most > probability ? low : high) = mean;
  }
  return low;
}

double mean_of(std::span<const double> samples) {
  return std::accumulate(samples.begin(), samples.end(), 0.0) / static_cast<double>(samples.size());
}

using Count = std::function<std::int64_t(const Tally&)>;

std::int64_t total(std::span<const Tally> tallies, const Count& count) {
  std::int64_t sum = 0;
  for (const Tally& tally : tallies) sum += count(tally);
  return sum;
}

/// Adds the ratio of two totals. Its interval comes from how far each game departs from it (the delta
/// method).
void add_ratio(Json& summary, Json& intervals, const char* key, std::span<const Tally> tallies,
               const Count& over, const Count& under) {
  const auto denominator = static_cast<double>(std::max<std::int64_t>(total(tallies, under), 1));
  const double ratio = static_cast<double>(total(tallies, over)) / denominator;
  summary[key] = ratio;
  if (tallies.size() < 2) return;
  std::vector<double> samples;
  for (const Tally& tally : tallies) {
    const double excess = static_cast<double>(over(tally)) - ratio * static_cast<double>(under(tally));
    samples.push_back(ratio + excess * static_cast<double>(tallies.size()) / denominator);
  }
  const Interval interval = mean_interval(samples);
  intervals[key] = {std::max(interval.low, 0.0), interval.high};
}

}  // namespace

Interval mean_interval(std::span<const double> samples) {
  const double mean = mean_of(samples);
  double squares = 0;
  for (const double sample : samples) squares += (sample - mean) * (sample - mean);
  const auto n = static_cast<double>(samples.size());
  const double margin = t_quantile(samples.size() - 1) * std::sqrt(squares / (n - 1) / n);
  return {mean - margin, mean + margin};
}

Interval share_interval(double successes, double trials) {
  if (trials == 0) return {0, 1};
  const double centre = successes + z * z / 2;
  const double margin = z * std::sqrt(successes * (trials - successes) / trials + z * z / 4);
  return {std::max((centre - margin) / (trials + z * z), 0.0),
          std::min((centre + margin) / (trials + z * z), 1.0)};
}

Interval poisson_interval(std::int64_t events) {
  return {events == 0 ? 0 : poisson_mean(events - 1, 0.975), poisson_mean(events, 0.025)};
}

Json summarise(const GameKind& game, std::span<const Tally> tallies) {
  const auto wanted = [&](std::string_view figure) { return std::ranges::count(game.figures, figure) > 0; };
  const Count one = [](const Tally&) { return 1; };
  const Count lines = [](const Tally& tally) { return tally.totals.lines; };
  const Count pieces = [](const Tally& tally) { return tally.totals.pieces; };
  const std::int64_t deaths = std::ranges::count_if(tallies, &Tally::died);

  Json summary{{"games", tallies.size()},
               {"deaths", deaths},
               {"pieces", total(tallies, pieces)},
               {"lines", total(tallies, lines)},
               {"nodes", total(tallies, &Tally::nodes)}};
  Json intervals = Json::object();
  add_ratio(summary, intervals, "mean_lines", tallies, lines, one);
  add_ratio(
      summary, intervals, "mean_score", tallies, [](const Tally& tally) { return tally.totals.score; }, one);
  if (wanted("quad_share")) {
    add_ratio(
        summary, intervals, "quad_share", tallies, [](const Tally& tally) { return 4 * tally.totals.quads; },
        lines);
    if (tallies.size() > 1 && intervals["quad_share"][1] > 1) intervals["quad_share"][1] = 1;
  }
  if (wanted("attack_per_piece")) {
    add_ratio(
        summary, intervals, "attack_per_piece", tallies,
        [](const Tally& tally) { return tally.totals.attack; }, pieces);
  }
  if (wanted("wins")) {
    const std::int64_t wins = std::ranges::count_if(tallies, &Tally::won);
    const auto games = static_cast<double>(tallies.size());
    const Interval interval = share_interval(static_cast<double>(wins), games);
    summary["wins"] = wins;
    summary["win_rate"] = static_cast<double>(wins) / games;
    intervals["win_rate"] = {interval.low, interval.high};
  }
  if (wanted("illegal_moves")) summary["illegal_moves"] = total(tallies, &Tally::illegal_moves);
  if (wanted("lines_per_death")) {
    // With no death there is only a lower bound.
    const auto all_lines = static_cast<double>(total(tallies, lines));
    const Interval expected = poisson_interval(deaths);
    summary["lines_per_death"] = deaths == 0 ? Json() : Json(all_lines / static_cast<double>(deaths));
    intervals["lines_per_death"] = {all_lines / expected.high,
                                    deaths == 0 ? Json() : Json(all_lines / expected.low)};
  }

  std::map<std::string, std::map<std::string, std::int64_t>> distributions;
  for (const Tally& tally : tallies) {
    for (const auto& [name, counts] : tally.distributions) {
      for (const auto& [bin, count] : counts) distributions[name][bin] += count;
    }
  }
  for (const auto& [name, counts] : distributions) {
    // Bins that are numbers go in their order; any others stay in that of their names.
    std::vector<std::pair<std::string, std::int64_t>> bins(counts.begin(), counts.end());
    std::ranges::stable_sort(bins, {},
                             [](const auto& bin) { return std::strtod(bin.first.c_str(), nullptr); });
    for (const auto& [bin, count] : bins) summary["distributions"][name][bin] = count;
  }
  summary["intervals"] = intervals;
  return summary;
}

}  // namespace afterstate
