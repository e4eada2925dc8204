// JSON text in and out. Files that use the values include <nlohmann/json.hpp> themselves; it is slow to
// compile.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include <nlohmann/json_fwd.hpp>

namespace afterstate {

using Json = nlohmann::ordered_json;

/// Throws an `Error` for what a failed download leaves in a file's place: nothing, a web page or a Git LFS
/// pointer.
void refuse_stand_ins(std::string_view text);

/// Throws an `Error` that says what the text is instead, or where it goes wrong.
Json parse_json(std::string_view text);

/// The same for CBOR, JSON's binary form, in which checkpoints are stored.
Json parse_cbor(std::span<const std::uint8_t> bytes);

/// Indented, with each list of plain values on one line.
std::string pretty(const Json& value);

/// On one line.
std::string compact(const Json& value);

/// The double that prints with the fewest digits that still read back as `value`.
double shortest(float value);

}  // namespace afterstate
