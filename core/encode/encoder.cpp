#include "core/encode/encoder.hpp"

#include <array>

namespace afterstate {

// Each is defined in the file of its name.
extern const Encoder modern_sparse;

std::span<const Encoder* const> encoders() {
  static constexpr std::array table{
      &modern_sparse,
  };
  return table;
}

const Encoder& find_encoder(std::string_view name) { return choose_entry("encoder", name, encoders()); }

}  // namespace afterstate
