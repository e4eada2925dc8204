#include "trainer/learn/packing.hpp"

#include <algorithm>
#include <string>

#include <nlohmann/json.hpp>

namespace afterstate {

Json pack_bytes(std::span<const std::byte> bytes) {
  const auto* first = reinterpret_cast<const std::uint8_t*>(bytes.data());
  return Json::binary(std::vector<std::uint8_t>(first, first + bytes.size()));
}

void unpack_bytes(Fields& fields, std::string_view key, std::span<std::byte> bytes) {
  const Json& stored = fields.value(key);
  if (!stored.is_binary() || stored.get_binary().size() != bytes.size()) {
    fields.refuse(key, "must be " + std::to_string(bytes.size()) + " bytes");
  }
  std::ranges::copy(std::as_bytes(std::span(stored.get_binary())), bytes.begin());
}

}  // namespace afterstate
