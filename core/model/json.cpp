#include "core/model/json.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>
#include <utility>
#include <vector>

#include <nlohmann/json.hpp>

#include "core/error.hpp"

namespace afterstate {
namespace {

// Copying a value recurses and finding a key is a scan, so depth and keys are limited before anything is
// built.
void check_depth(std::size_t depth) {
  if (depth > 32) throw Error("the JSON is nested more than 32 deep");
}

void check_keys(std::uint64_t keys) {
  if (keys > 1000) throw Error("a JSON object has more than 1000 keys");
}

/// Far quicker than a pass of the parser, which would read every number.
void check_shape(std::string_view text) {
  // For each value that is open, from the file as a whole inwards.
  std::vector<int> keys{0};
  bool quoted = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char character = text[i];
    if (character == '"') {
      quoted = !quoted;
    } else if (quoted) {
      if (character == '\\') ++i;
    } else if (character == '{' || character == '[') {
      check_depth(keys.size());
      keys.push_back(0);
    } else if (character == '}' || character == ']') {
      if (keys.size() > 1) keys.pop_back();
    } else if (character == ':') {
      check_keys(++keys.back());
    }
  }
}

/// The same for one CBOR item, which it takes off the front of `bytes`. It also refuses items of no stated
/// length: we write none, and the library recurses without limit on the parts of such a string.
void check_cbor_shape(std::span<const std::uint8_t>& bytes, std::size_t depth) {
  enum Kind : std::uint8_t { binary = 2, text = 3, list = 4, map = 5, tag = 6 };
  const auto take = [&](std::uint64_t count) {
    if (count > bytes.size()) throw Error("the file is damaged or cut off");
    return std::exchange(bytes, bytes.subspan(count)).first(count);
  };
  // The first byte has three bits of kind and five of size. From 24, those say how many bytes hold the size.
  const std::uint8_t head = take(1)[0];
  const int kind = head >> 5;
  std::uint64_t size = head & 31;
  if (size > 27 || kind == tag) throw Error("the file is damaged, or is not a checkpoint");
  if (size >= 24) {
    for (const std::uint8_t byte : take(1U << (std::exchange(size, 0) - 24))) size = size << 8 | byte;
  }
  if (kind == binary || kind == text) take(size);
  if (kind != list && kind != map) return;
  check_depth(depth);
  if (kind == map) check_keys(size);
  for (std::uint64_t items = kind == map ? 2 * size : size; items > 0; --items)
    check_cbor_shape(bytes, depth + 1);
}

void append_pretty(const Json& value, const std::string& indent, std::string& text) {
  const bool flat = std::ranges::none_of(value, [](const Json& item) { return item.is_structured(); });
  if (!value.is_structured() || value.empty() || (flat && (value.is_array() || indent.size() > 4))) {
    text += compact(value);
    return;
  }
  const std::string deeper = indent + "  ";
  text += value.is_array() ? "[\n" : "{\n";
  for (auto item = value.begin(); item != value.end(); ++item) {
    text += (item == value.begin() ? "" : ",\n") + deeper;
    if (value.is_object()) text += compact(item.key()) + ": ";
    append_pretty(*item, deeper, text);
  }
  text += '\n' + indent + (value.is_array() ? ']' : '}');
}

/// The library's message, without its error code or its echo of the input.
std::string cause(const Json::exception& error) {
  std::string_view message = error.what();
  message.remove_prefix(message.find("] ") + 2);
  return std::string(message.substr(0, std::min<std::size_t>(message.find("; last read"), 200)));
}

/// What editors and other languages allow and JSON does not, by the character at which the parser stopped.
std::string advice(std::string_view text, std::size_t at) {
  const std::string_view rest = text.substr(at);
  if (rest.starts_with("NaN") || rest.starts_with("Infinity")) return "; numbers must be finite";
  if (rest.starts_with('/') || rest.starts_with('#')) return "; JSON has no comments";
  const std::string_view before = text.substr(0, text.substr(0, at).find_last_not_of(" \t\r\n") + 1);
  const bool closes = rest.starts_with('}') || rest.starts_with(']');
  return closes && before.ends_with(',') ? "; remove the comma before it" : "";
}

}  // namespace

void refuse_stand_ins(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t\r\n\xEF\xBB\xBF");
  if (first == std::string_view::npos) throw Error("the file is empty");
  if (text[first] == '<') throw Error("this is a web page; download the raw file");
  if (text.starts_with("version https://git-lfs")) throw Error("this is a Git LFS pointer; run git lfs pull");
}

Json parse_json(std::string_view text) {
  refuse_stand_ins(text);
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF"))
    throw Error("this is UTF-16; save it as UTF-8");
  check_shape(text);
  try {
    return Json::parse(text);
  } catch (const Json::parse_error& error) {
    if (error.byte > text.size()) throw Error("the JSON is cut off; copy or download the file again");
    throw Error("this is not valid JSON: " + cause(error) + advice(text, error.byte - 1));
  } catch (const Json::exception& error) {
    throw Error("this is not valid JSON: " + cause(error));
  }
}

Json parse_cbor(std::span<const std::uint8_t> bytes) {
  std::span unchecked = bytes;
  check_cbor_shape(unchecked, 1);
  try {
    return Json::from_cbor(bytes.data(), bytes.data() + bytes.size());
  } catch (const Json::exception& error) {
    throw Error("the file is damaged or cut off: " + cause(error));
  }
}

std::string pretty(const Json& value) {
  std::string text;
  append_pretty(value, "", text);
  return text + '\n';
}

std::string compact(const Json& value) { return value.dump(-1, ' ', false, Json::error_handler_t::replace); }

double shortest(float value) {
  std::array<char, 32> digits{};
  std::to_chars(digits.data(), digits.data() + digits.size() - 1, value);
  const double brief = std::strtod(digits.data(), nullptr);
  // Rounding twice, to a double and then to a float, can land on a neighbour.
  return static_cast<float>(brief) == value ? brief : value;
}

}  // namespace afterstate
