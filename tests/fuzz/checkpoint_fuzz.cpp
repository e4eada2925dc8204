#include "tests/fuzz/target.hpp"
#include "trainer/learn/training.hpp"

using namespace afterstate;

/// A run that is accepted must also be safe to go on with.
void consume(std::string_view bytes) {
  Training training = Training::resume({reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()});
  static_cast<void>(training.best());
  training.advance(Workers([jobs_left = 8](std::size_t count, const auto& job) mutable {
    for (std::size_t i = 0; i < count; ++i) {
      if (jobs_left-- == 0) throw Error("that is enough of a sound run");
      job(i);
    }
  }));
}
