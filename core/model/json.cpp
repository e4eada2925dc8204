#include "core/model/json.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>
#include <vector>

#include <nlohmann/json.hpp>

#include "core/error.hpp"

namespace afterstate {
namespace {

constexpr std::size_t max_depth = 32;
constexpr int max_keys = 1000;

/// Copying a value recurses and finding a key is a scan, so depth and keys are limited before anything is
/// built.
class Nesting {
 public:
  bool open() {
    if (keys_.size() > max_depth) throw Error("the JSON is nested more than 32 deep");
    keys_.push_back(0);
    return true;
  }

  bool close() {
    if (keys_.size() > 1) keys_.pop_back();
    return true;
  }

  bool add_key() {
    if (++keys_.back() > max_keys) throw Error("a JSON object has more than 1000 keys");
    return true;
  }

 private:
  std::vector<int> keys_{0};
};

/// Far quicker than a pass of the parser, which would read every number.
void check_shape(std::string_view text) {
  Nesting nesting;
  bool quoted = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char character = text[i];
    if (character == '"') {
      quoted = !quoted;
    } else if (quoted) {
      if (character == '\\') ++i;
    } else if (character == '{' || character == '[') {
      nesting.open();
    } else if (character == '}' || character == ']') {
      nesting.close();
    } else if (character == ':') {
      nesting.add_key();
    }
  }
}

/// The same limits for CBOR, checked in a pass that builds nothing.
class ShapeCheck final : public Json::json_sax_t {
 public:
  bool null() override { return true; }
  bool boolean(bool /*value*/) override { return true; }
  bool number_integer(number_integer_t /*value*/) override { return true; }
  bool number_unsigned(number_unsigned_t /*value*/) override { return true; }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return true; }
  bool string(string_t& /*value*/) override { return true; }
  bool binary(binary_t& /*value*/) override { return true; }
  bool start_object(std::size_t /*size*/) override { return nesting_.open(); }
  bool start_array(std::size_t /*size*/) override { return nesting_.open(); }
  bool end_object() override { return nesting_.close(); }
  bool end_array() override { return nesting_.close(); }
  bool key(string_t& /*name*/) override { return nesting_.add_key(); }
  bool parse_error(std::size_t /*byte*/, const std::string& /*token*/,
                   const Json::exception& /*error*/) override {
    return false;
  }

 private:
  Nesting nesting_;
};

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
    throw Error("this is not valid JSON: " + cause(error));
  } catch (const Json::exception& error) {
    throw Error("this is not valid JSON: " + cause(error));
  }
}

Json parse_cbor(std::span<const std::uint8_t> bytes) {
  try {
    ShapeCheck check;
    // Whatever stops this pass stops the next at the same place, with a message.
    Json::sax_parse(bytes.data(), bytes.data() + bytes.size(), &check, Json::input_format_t::cbor);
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
