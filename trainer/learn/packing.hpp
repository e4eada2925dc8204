// Arrays of numbers in a checkpoint, as little-endian bytes: compact, and exact to the bit.
#pragma once

#include <bit>
#include <cstddef>
#include <span>
#include <string_view>

#include "core/model/fields.hpp"

namespace afterstate {

static_assert(std::endian::native == std::endian::little);

Json pack_bytes(std::span<const std::byte> bytes);
void unpack_bytes(Fields& fields, std::string_view key, std::span<std::byte> bytes);

/// `numbers` is any contiguous array, Eigen's included.
template <class Numbers>
auto pack(const Numbers& numbers) {
  return pack_bytes(std::as_bytes(std::span(numbers.data(), static_cast<std::size_t>(numbers.size()))));
}

/// Fills an array that already has its size. Refuses a stored one of any other.
template <class Numbers>
void unpack(Fields& fields, std::string_view key, Numbers& numbers) {
  unpack_bytes(fields, key,
               std::as_writable_bytes(std::span(numbers.data(), static_cast<std::size_t>(numbers.size()))));
}

}  // namespace afterstate
