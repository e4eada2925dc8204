// Nearly every change to a document's bytes is a syntax error, which never reaches our own readers. So most
// changes to JSON and CBOR are made to one of their values instead.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <iterator>
#include <string>

#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "core/game/random.hpp"
#include "core/model/json.hpp"

using namespace afterstate;

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's own changes to bytes.
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

namespace {

/// Limits tend to lie at, or next to, a small number or a power of two.
Json edge_number(Random& random) {
  constexpr std::array odd{-1.0, 0.5, 1e-40, 1e30, -1e30, 1e300};
  if (random.chance(0.2F)) return odd[random.below(odd.size())];
  if (random.chance(0.5F)) return random.below(42);
  return (std::int64_t{1} << random.below(63)) + random.below(3) - 1;
}

template <class Bytes>
void mutate_bytes(Bytes& bytes, std::size_t room) {
  const std::size_t size = bytes.size();
  bytes.resize(std::max<std::size_t>(size + room, 1));
  bytes.resize(LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(bytes.data()), size, bytes.size()));
}

void mutate(Json& value, Random& random) {
  if (value.is_structured() && !value.empty()) {
    const auto item = std::next(value.begin(), random.below(static_cast<int>(value.size())));
    if (random.chance(0.9F)) return mutate(*item, random);
    if (value.is_array() && random.chance(0.5F)) return value.push_back(Json(*item));
    value.erase(item);
  } else if (random.chance(0.1F)) {
    const std::array<Json, 6> others{nullptr, true, "T", 1, Json::array(), Json::object()};
    value = others[random.below(others.size())];
  } else if (value.is_string()) {
    mutate_bytes(value.get_ref<std::string&>(), 16);
  } else if (value.is_binary()) {
    mutate_bytes(value.get_binary(), 0);
  } else {
    value = value.is_boolean() ? Json(!value.get<bool>()) : edge_number(random);
  }
}

/// Empty unless the bytes are a document.
std::string mutated_document(std::span<const std::uint8_t> bytes, Random& random) {
  // A CBOR map starts with the bits 101.
  const bool cbor = !bytes.empty() && bytes[0] >> 5 == 5;
  try {
    Json document = cbor ? parse_cbor(bytes) : parse_json(std::string(bytes.begin(), bytes.end()));
    mutate(document, random);
    if (!cbor) return compact(document);
    std::string packed;
    Json::to_cbor(document, packed);
    return packed;
  } catch (const Error&) {
    return {};
  }
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer looks for this name.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t max_size,
                                               unsigned seed) {
  Random random{seed};
  const std::string document = random.chance(0.8F) ? mutated_document({data, size}, random) : "";
  if (document.empty() || document.size() > max_size) return LLVMFuzzerMutate(data, size, max_size);
  std::ranges::copy(document, data);
  return document.size();
}
