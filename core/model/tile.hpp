#pragma once

#include <cstddef>

namespace afterstate {

/// Rows go through the layers four at a time, so that each weight is loaded once for four products.
inline constexpr int tile_rows = 4;

/// Rows of numbers, `stride` apart.
template <class T>
struct Tile {
  T* data;
  std::ptrdiff_t stride;
  T* operator[](int row) const { return data + row * stride; }
};

}  // namespace afterstate
