#include "core/game/scoring.hpp"

#include <cctype>

namespace afterstate {
namespace {

/// By spin, then by lines. No mini clears three lines; if one did, it would count as the lines alone.
using ClearTable = std::array<std::array<int, 5>, 3>;
constexpr ClearTable rows_sent{{{0, 0, 1, 2, 4}, {0, 0, 1, 2, 4}, {0, 2, 4, 6, 6}}};
constexpr ClearTable base_points{
    {{0, 100, 300, 500, 800}, {100, 200, 400, 500, 800}, {400, 800, 1200, 1600, 1600}}};

constexpr std::array combo_rows{0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5};
constexpr int perfect_rows = 10;

constexpr int combo_points = 50;
constexpr std::array perfect_points{0, 800, 1200, 1800, 2000};
constexpr int perfect_back_to_back_quad_points = 3200;

constexpr int half_as_much_again(int value, bool applies) { return applies ? value * 3 / 2 : value; }

}  // namespace

Clear cleared(Column rows, Spin spin, bool perfect, Streak& streak) {
  const auto lines = static_cast<std::uint8_t>(std::min(std::popcount(rows), 4));
  const bool quad = lines == 4;
  const bool difficult = quad || spin != Spin::none;
  const Clear clear{.rows = rows,
                    .lines = lines,
                    .spin = spin,
                    .combo = streak.combo,
                    .back_to_back = difficult && streak.back_to_back,
                    .quad_run = quad && streak.quads,
                    .perfect = perfect};
  streak = {.combo = static_cast<std::uint8_t>(std::min(streak.combo + 1, 255)),
            .quads = quad && (streak.combo == 0 || streak.quads),
            .back_to_back = difficult};
  return clear;
}

int attack(const Clear& clear) {
  if (clear.lines == 0) return 0;
  if (clear.perfect) return perfect_rows;
  return rows_sent[ordinal(clear.spin)][clear.lines] + (clear.back_to_back ? 1 : 0) +
         combo_rows[std::min<std::size_t>(clear.combo, combo_rows.size() - 1)];
}

std::int64_t points(Scoring scoring, const Clear& clear, std::int64_t lines_before) {
  const int for_combo = combo_points * clear.combo;
  if (scoring == Scoring::plain) {
    const int base = half_as_much_again(base_points[ordinal(Spin::none)][clear.lines], clear.quad_run);
    return base * level(lines_before) + for_combo;
  }
  int base =
      half_as_much_again(base_points[ordinal(clear.spin)][clear.lines], clear.back_to_back) + for_combo;
  if (clear.perfect) {
    base += clear.lines == 4 && clear.back_to_back ? perfect_back_to_back_quad_points
                                                   : perfect_points[clear.lines];
  }
  return base * level(lines_before);
}

std::string name(const Clear& clear) {
  if (clear.perfect) return "Perfect clear";
  constexpr std::array<std::string_view, 3> spins{"", "mini T-spin", "T-spin"};
  constexpr std::array<std::string_view, 5> lines{"", "single", "double", "triple", "quad"};
  const std::string_view streak = clear.back_to_back ? "back-to-back" : "";
  std::string text;
  for (const std::string_view word : {streak, spins[ordinal(clear.spin)], lines[clear.lines]}) {
    if (!text.empty() && !word.empty()) text += ' ';
    text += word;
  }
  if (!text.empty()) text[0] = static_cast<char>(std::toupper(text[0]));
  return text;
}

}  // namespace afterstate
