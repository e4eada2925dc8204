#include "core/encode/encoder.hpp"

#include <array>

namespace afterstate {

// Each is defined in a file of this folder.
extern const Encoder mini_cells;
extern const Encoder keys_planes;
extern const Encoder keys_centred;
extern const Encoder modern_sparse;
extern const Encoder modern_linear;
extern const Encoder modern_neural;
extern const Encoder classic_sparse;
extern const Encoder classic_bcts;
extern const Encoder classic_dt;

std::span<const Encoder* const> encoders() {
  static constexpr std::array table{
      &mini_cells,    &keys_planes,    &keys_centred, &modern_sparse, &modern_linear,
      &modern_neural, &classic_sparse, &classic_bcts, &classic_dt,
  };
  return table;
}

const Encoder& find_encoder(std::string_view name) { return choose_entry("encoder", name, encoders()); }

}  // namespace afterstate
