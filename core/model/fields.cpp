#include "core/model/fields.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

#include <nlohmann/json.hpp>

#include "core/error.hpp"

namespace afterstate {
namespace {

/// A value as an error message shows it: escaped, and short.
std::string shown(const Json& value) {
  const std::string text = value.dump(-1, ' ', true, Json::error_handler_t::replace);
  return text.size() <= 40 ? text : text.substr(0, 40) + "...";
}

/// The Levenshtein distance, ignoring case.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 0; j < b.size(); ++j) {
      const std::size_t replaced =
          diagonal + (std::tolower(static_cast<unsigned char>(letter)) == b[j] ? 0 : 1);
      diagonal = std::exchange(row[j + 1], std::min({replaced, row[j] + 1, row[j + 1] + 1}));
    }
  }
  return row.back();
}

std::optional<std::string_view> nearest(std::string_view wrong, std::span<const std::string_view> names) {
  const auto distance = [&](std::string_view name) { return edit_distance(wrong.substr(0, 64), name); };
  const auto found = std::ranges::min_element(names, {}, distance);
  if (found == names.end() || distance(*found) > std::max<std::size_t>(2, found->size() / 3))
    return std::nullopt;
  return *found;
}

bool is_float(const Json& value) {
  return value.is_number() && std::isfinite(static_cast<float>(value.get<double>()));
}

/// 2e6 and 5.0 are whole numbers too.
bool is_whole(const Json& value, Range<std::int64_t> range) {
  if (!value.is_number()) return false;
  const auto number = value.get<double>();
  return number == std::floor(number) && number >= static_cast<double>(range.min) &&
         number <= static_cast<double>(range.max);
}

bool append_floats(const Json& list, std::size_t count, std::vector<float>& numbers) {
  if (!list.is_array() || list.size() != count || !std::ranges::all_of(list, is_float)) return false;
  for (const Json& item : list) numbers.push_back(item.get<float>());
  return true;
}

std::string from_to(Range<std::int64_t> range) {
  return "from " + std::to_string(range.min) + " to " + std::to_string(range.max);
}

}  // namespace

std::string suggestion(std::string_view wrong, std::span<const std::string_view> names) {
  if (const auto near = nearest(wrong, names)) return "did you mean " + shown(*near) + "?";
  std::string list;
  for (const std::string_view name : names) list += (list.empty() ? "" : ", ") + std::string(name);
  return "choose from " + list;
}

std::size_t choose(std::string_view what, std::string_view name, std::span<const std::string_view> names) {
  const auto found = std::ranges::find(names, name);
  if (found != names.end()) return found - names.begin();
  throw Error("unknown " + std::string(what) + " " + shown(name) + "; " + suggestion(name, names));
}

Fields::Fields(const Json& object, std::string path) : object_(&object), path_(std::move(path)) {
  if (!object.is_object()) throw Error((path_.empty() ? "the file" : path_) + " must be a JSON object");
}

std::string Fields::path(std::string_view key) const {
  return (path_.empty() ? "" : path_ + ".") + std::string(key);
}

void Fields::refuse(std::string_view key, const std::string& complaint) const {
  throw Error(path(key) + " " + complaint);
}

bool Fields::has(std::string_view key) {
  if (std::ranges::find(asked_, key) == asked_.end()) asked_.emplace_back(key);
  return object_->contains(key);
}

const Json& Fields::value(std::string_view key) {
  if (has(key)) return object_->at(key);
  std::vector<std::string_view> others;
  for (auto item = object_->begin(); item != object_->end(); ++item) {
    if (std::ranges::find(asked_, item.key()) == asked_.end()) others.push_back(item.key());
  }
  const auto near = nearest(key, others);
  refuse(key, near ? "is missing; is " + shown(*near) + " meant to be it?" : "is missing");
}

std::int64_t Fields::integer(std::string_view key, Range<std::int64_t> range,
                             std::optional<std::int64_t> fallback) {
  if (!has(key) && fallback) return *fallback;
  const Json& found = value(key);
  if (!is_whole(found, range))
    refuse(key, "must be a whole number " + from_to(range) + ", not " + shown(found));
  return found.get<std::int64_t>();
}

int Fields::small_integer(std::string_view key, Range<int> range, std::optional<int> fallback) {
  return static_cast<int>(integer(key, {range.min, range.max}, fallback));
}

float Fields::number(std::string_view key, Range<float> range, std::optional<float> fallback) {
  if (!has(key) && fallback) return *fallback;
  const Json& found = value(key);
  if (!is_float(found) || found.get<float>() < range.min || found.get<float>() > range.max) {
    refuse(key, "must be a number from " + shown(shortest(range.min)) + " to " + shown(shortest(range.max)) +
                    ", not " + shown(found));
  }
  return found.get<float>();
}

bool Fields::flag(std::string_view key, std::optional<bool> fallback) {
  if (!has(key) && fallback) return *fallback;
  const Json& found = value(key);
  if (!found.is_boolean()) refuse(key, "must be true or false, not " + shown(found));
  return found.get<bool>();
}

std::string Fields::text(std::string_view key, std::optional<std::string_view> fallback) {
  if (!has(key) && fallback) return std::string(*fallback);
  const Json& found = value(key);
  if (!found.is_string()) refuse(key, "must be text, not " + shown(found));
  return found.get<std::string>();
}

std::vector<float> Fields::numbers(std::string_view key, std::size_t count) {
  std::vector<float> result;
  if (!append_floats(value(key), count, result)) {
    refuse(key, "must be a list of " + std::to_string(count) + " finite numbers");
  }
  return result;
}

std::vector<float> Fields::matrix(std::string_view key, std::size_t rows, std::size_t columns) {
  const Json& found = value(key);
  std::vector<float> result;
  const auto append_row = [&](const Json& row) { return append_floats(row, columns, result); };
  if (!found.is_array() || found.size() != rows || !std::all_of(found.begin(), found.end(), append_row)) {
    refuse(key,
           "must be " + std::to_string(rows) + " lists of " + std::to_string(columns) + " finite numbers");
  }
  return result;
}

std::vector<int> Fields::integers(std::string_view key, Range<int> range, std::size_t max_count,
                                  std::optional<std::vector<int>> fallback) {
  if (fallback && !has(key)) return *std::move(fallback);
  const Json& found = value(key);
  const Range<std::int64_t> wide{range.min, range.max};
  const auto fits = [&](const Json& item) { return is_whole(item, wide); };
  if (!found.is_array() || found.size() > max_count || !std::ranges::all_of(found, fits)) {
    refuse(key, "must be a list of up to " + std::to_string(max_count) + " whole numbers " + from_to(wide));
  }
  return found.get<std::vector<int>>();
}

Fields Fields::object(std::string_view key) {
  static const Json empty = Json::object();
  return Fields(has(key) ? value(key) : empty, path(key));
}

std::vector<Fields> Fields::objects(std::string_view key, std::size_t max_count) {
  const Json& found = value(key);
  if (!found.is_array() || found.size() > max_count) {
    refuse(key, "must be a list of up to " + std::to_string(max_count) + " objects");
  }
  std::vector<Fields> result;
  for (const Json& item : found)
    result.emplace_back(item, path(key) + "[" + std::to_string(result.size()) + "]");
  return result;
}

int Fields::format(std::string_view name, int newest_version) {
  if (!has("format") || value("format") != name) {
    throw Error("this is not an " + std::string(name) + " file: its \"format\" is " +
                (has("format") ? shown(value("format")) : "missing"));
  }
  const int version = small_integer("version", {1, std::numeric_limits<int>::max()});
  if (version > newest_version) {
    throw Error("this file has version " + std::to_string(version) +
                " and this Afterstate reads up to version " + std::to_string(newest_version) +
                "; update Afterstate");
  }
  return version;
}

void Fields::finish() const {
  const std::vector<std::string_view> known(asked_.begin(), asked_.end());
  for (auto item = object_->begin(); item != object_->end(); ++item) {
    choose(path_.empty() ? "key" : path_ + " key", item.key(), known);
  }
}

}  // namespace afterstate
