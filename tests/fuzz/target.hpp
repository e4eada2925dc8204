// The entry point of a libFuzzer target. Any input may be refused with an `Error`; anything else is a
// finding.
#pragma once

#include <cstdint>
#include <string_view>

#include "core/error.hpp"

/// Each target defines this.
void consume(std::string_view bytes);

// NOLINTNEXTLINE(readability-identifier-naming, misc-definitions-in-headers): libFuzzer looks for this name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    consume({reinterpret_cast<const char*>(data), size});
  } catch (const afterstate::Error&) {
    return 0;
  }
  return 0;
}
