// Reads a JSON object that a person may have written. Every mistake becomes an `Error` that gives the key's
// whole path and what would have been right.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/model/json.hpp"

namespace afterstate {

template <class T>
struct Range {
  T min;
  T max;
};

/// Such as `did you mean "plain"?`, or the list of names if none is near.
std::string suggestion(std::string_view wrong, std::span<const std::string_view> names);

/// The place of `name` among `names`. `what` names the thing being chosen in the error.
std::size_t choose(std::string_view what, std::string_view name, std::span<const std::string_view> names);

/// The entry of a table that has this `name`.
template <class Table>
const auto& choose_entry(std::string_view what, std::string_view name, const Table& table) {
  std::vector<std::string_view> names;
  names.reserve(table.size());
  for (const auto* entry : table) names.push_back(entry->name);
  return *table[choose(what, name, names)];
}

/// A key with no fallback is required.
class Fields {
 public:
  /// `object` must outlive this. `path` is empty for the top of a file.
  explicit Fields(const Json& object, std::string path = "");

  [[nodiscard]] bool has(std::string_view key);

  std::int64_t integer(std::string_view key, Range<std::int64_t> range,
                       std::optional<std::int64_t> fallback = {});
  int small_integer(std::string_view key, Range<int> range, std::optional<int> fallback = {});
  float number(std::string_view key, Range<float> range, std::optional<float> fallback = {});
  bool flag(std::string_view key, std::optional<bool> fallback = {});
  std::string text(std::string_view key, std::optional<std::string_view> fallback = {});

  /// One of `names`, which are in the order of the enumeration.
  template <class Enum>
  Enum choice(std::string_view key, std::span<const std::string_view> names,
              std::optional<Enum> fallback = {}) {
    return fallback && !has(key) ? *fallback : static_cast<Enum>(choose(path(key), text(key), names));
  }

  /// A list of `count` finite numbers.
  std::vector<float> numbers(std::string_view key, std::size_t count);
  /// `rows` lists of `columns` finite numbers, joined.
  std::vector<float> matrix(std::string_view key, std::size_t rows, std::size_t columns);
  /// A list of up to `max_count` whole numbers.
  std::vector<int> integers(std::string_view key, Range<int> range, std::size_t max_count,
                            std::optional<std::vector<int>> fallback = {});

  /// An object that is left out reads as an empty one.
  Fields object(std::string_view key);
  std::vector<Fields> objects(std::string_view key, std::size_t max_count);
  const Json& value(std::string_view key);

  /// Checks the `format` and `version` that every file of ours starts with. Returns the version.
  int format(std::string_view name, int newest_version);

  /// Refuses any key that nothing has asked for, suggesting one that was.
  void finish() const;

  /// Throws an `Error` such as `rewards.death must be negative`.
  [[noreturn]] void refuse(std::string_view key, const std::string& complaint) const;

 private:
  [[nodiscard]] std::string path(std::string_view key) const;

  const Json* object_;
  std::string path_;
  std::vector<std::string> asked_;
};

}  // namespace afterstate
