#include "tests/fuzz/target.hpp"
#include "trainer/learn/training.hpp"

void consume(std::string_view bytes) {
  const std::span checkpoint(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
  static_cast<void>(afterstate::Training::resume(checkpoint).best());
}
