#pragma once

#include <emscripten/val.h>

namespace afterstate {

/// A JavaScript copy of contiguous numbers. A mere view of the module's memory would die when the memory
/// grows.
template <class Numbers>
emscripten::val typed_array(const Numbers& numbers) {
  return emscripten::val(emscripten::typed_memory_view(numbers.size(), numbers.data()))
      .template call<emscripten::val>("slice");
}

}  // namespace afterstate
