#include "trainer/cli/report.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace afterstate {
namespace {

std::string cell(const Json& value) {
  if (value.is_number()) return figure(value.get<double>());
  if (value.is_null()) return "unbounded";
  if (value.is_boolean()) return value.get<bool>() ? "yes" : "no";
  return printable(value.is_string() ? value.get<std::string>() : compact(value));
}

void print_table(const Json& object, int indent) {
  const Json intervals = object.value("intervals", Json::object());
  for (const auto& [key, value] : object.items()) {
    if (key == "intervals") continue;
    std::string label = std::string(indent, ' ') + printable(key);
    std::ranges::replace(label, '_', ' ');
    if (value.is_object()) {
      fmt::println("{}", label);
      print_table(value, indent + 2);
    } else if (intervals.contains(key) && intervals[key].is_array() && intervals[key].size() == 2) {
      fmt::println("{:<21} {}  (95%: {} to {})", label, cell(value), cell(intervals[key][0]),
                   cell(intervals[key][1]));
    } else {
      fmt::println("{:<21} {}", label, key == "seed" ? printable(compact(value)) : cell(value));
    }
  }
}

}  // namespace

std::string printable(std::string_view text) {
  std::string safe(text);
  for (std::size_t i = 0; i < safe.size(); ++i) {
    const auto byte = static_cast<unsigned char>(safe[i]);
    // U+0080 to U+009F are control characters too: in UTF-8, 0xC2 and then a byte under 0xA0.
    if (byte == 0xC2 && static_cast<unsigned char>(safe[i + 1]) < 0xA0) safe.replace(i, 2, " ");
    if (byte < 0x20 || byte == 0x7F) safe[i] = ' ';
  }
  return safe;
}

std::string figure(double number) {
  if (std::abs(number) < 1000) return fmt::format("{:.4g}", number);
  if (std::abs(number) > 1e18) return fmt::format("{:.3e}", number);
  return fmt::format("{}{}", number < 0 ? "-" : "", fmt::group_digits(std::llround(std::abs(number))));
}

void print_report(const Json& report, bool as_json) {
  if (as_json) {
    fmt::println("{}", compact(report));
  } else {
    print_table(report, 0);
  }
}

}  // namespace afterstate
