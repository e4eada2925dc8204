#pragma once

#include <stdexcept>

namespace afterstate {

/// A mistake in what the user gave us. Its message is one line that names the cause and the way out.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace afterstate
