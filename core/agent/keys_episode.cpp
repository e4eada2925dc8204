#include <bit>
#include <cmath>
#include <map>
#include <string>

#include "core/agent/q_episode.hpp"
#include "core/agent/q_rewards.hpp"
#include "core/game/paint.hpp"

namespace afterstate {
namespace {

/// Rewards are counted in bins half a point wide, named by their lower ends: -3 halves is "-1.5".
std::string halves_name(long halves) {
  return (halves < 0 ? "-" : "") + std::to_string(std::abs(halves) / 2) + (halves % 2 == 0 ? ".0" : ".5");
}

/// Rows of `.` and `#`, lowest first.
Json plane_view(const Board& plane) {
  std::vector<std::string> rows = Paint(plane).rows(KeysGame::rows);
  for (std::string& row : rows) std::ranges::replace(row, 'G', '#');
  return rows;
}

class KeysEpisode final : public QEpisode<KeysGame> {
 public:
  explicit KeysEpisode(const EpisodeSetup& setup)
      : QEpisode(setup, KeysGame(setup.seed, setup.options.max_lines)),
        rewards_(KeysRewards::read(trained_rewards(setup.model))),
        lines_to_win_(setup.options.max_lines) {}

  [[nodiscard]] std::unique_ptr<Episode> clone() const override {
    return std::make_unique<KeysEpisode>(*this);
  }

  [[nodiscard]] Tally tally() const override {
    Tally tally = QEpisode::tally();
    for (const auto& [name, count] : action_bins()) tally.distributions["actions"][name] = count;
    for (const auto& [name, count] : reward_bins()) tally.distributions["rewards"][name] = count;
    return tally;
  }

  /// Adds `rows` (painted, lowest first), `piece` and `landing` (null once the game is won or lost), `queue`,
  /// `lines_to_win`, the three `planes`, each choice's `name`, and the `distributions` as [name, count]
  /// lists.
  [[nodiscard]] Json view() const override {
    Json view = QEpisode::view();
    view["rows"] = paint_.rows(KeysGame::rows);
    view["piece"] = game().over() ? Json() : to_json(game().piece());
    view["landing"] = game().over() ? Json() : to_json(game().landing());
    std::string queue;
    for (const Piece piece : game().previews()) queue += letter(piece);
    view["queue"] = queue;
    view["lines_to_win"] = lines_to_win_;
    for (const Board& plane : game().planes()) view["planes"].push_back(plane_view(plane));
    for (Json& choice : view["choices"]) choice["name"] = KeysGame::action_names[choice["action"].get<int>()];
    view["distributions"]["actions"] = action_bins();
    view["distributions"]["rewards"] = reward_bins();
    return view;
  }

 private:
  using Bins = std::vector<std::pair<std::string, std::int64_t>>;

  float take(int action, KeysGame& game, Totals& totals) override {
    const std::optional<KeysLock> lock = game.play(action);
    const float reward = rewards_.of(lock);
    ++presses_[action];
    if (lock) {
      const int lines = std::popcount(lock->cleared);
      ++totals.pieces;
      totals.lines += lines;
      totals.score += lines;
      totals.quads += lines == 4 ? 1 : 0;
      paint_.lock(lock->placement, lock->cleared);
      ++locks_by_halves_[std::lround(std::floor(2 * reward))];
    }
    return reward;
  }

  [[nodiscard]] Bins action_bins() const {
    Bins bins;
    for (int key = 0; key < KeysGame::actions; ++key)
      bins.emplace_back(KeysGame::action_names[key], presses_[key]);
    return bins;
  }

  /// Only locks are counted, since every other tick earns nothing.
  [[nodiscard]] Bins reward_bins() const {
    Bins bins;
    for (const auto& [halves, count] : locks_by_halves_) bins.emplace_back(halves_name(halves), count);
    return bins;
  }

  KeysRewards rewards_;
  std::int64_t lines_to_win_;
  Paint paint_;
  std::array<std::int64_t, KeysGame::actions> presses_{};
  std::map<long, std::int64_t> locks_by_halves_;
};

std::unique_ptr<Episode> start(const EpisodeSetup& setup) { return std::make_unique<KeysEpisode>(setup); }

constexpr std::array<std::string_view, 2> figures{"wins", "lines_per_death"};

}  // namespace

extern const GameKind keys_game{"keys", start, figures, 200};

}  // namespace afterstate
