// Results, for standard output.
#pragma once

#include <string>
#include <string_view>

#include "core/model/json.hpp"

namespace afterstate {

/// Text from a file, made safe for a terminal: control characters become spaces.
std::string printable(std::string_view text);

/// A number for people: thousands separated, and no more digits than matter.
std::string figure(double number);

/// Prints an object: as one line of JSON, or as a table in which each figure has its interval beside it.
void print_report(const Json& report, bool as_json);

}  // namespace afterstate
