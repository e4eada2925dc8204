// A C++ exception reaches JavaScript with no message. Binding `guarded<&function>` in place of `&function`
// makes it an ordinary Error.
#pragma once

#include <exception>
#include <functional>
#include <new>
#include <string>
#include <utility>

#include <emscripten/val.h>

namespace afterstate {

template <auto Function, class Result, class... Arguments>
Result call_guarded(Arguments... arguments) {
  emscripten::val message;
  try {
    return std::invoke(Function, std::forward<Arguments>(arguments)...);
  } catch (const std::bad_alloc&) {
    message = emscripten::val("this needs more memory than the page may use");
  } catch (const std::exception& error) {
    message = emscripten::val(std::string(error.what()));
  }
  emscripten::val::global("Error").new_(message).throw_();
}

template <auto Function, class Result, class... Arguments>
constexpr auto guard(Result (*)(Arguments...)) {
  return &call_guarded<Function, Result, Arguments...>;
}

template <auto Function>
inline constexpr auto guarded = guard<Function>(Function);

}  // namespace afterstate
