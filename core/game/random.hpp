// The one random generator, specified down to the bit so that a seed means the same on every platform.
#pragma once

#include <cstdint>

namespace afterstate {

using Seed = std::uint64_t;

/// The largest seed a user may give: what JSON and JavaScript hold exactly.
inline constexpr Seed max_seed = (Seed{1} << 53) - 1;

/// SplitMix64 (Steele, Lea and Flood, 2014).
struct Random {
  std::uint64_t state = 0;

  constexpr std::uint64_t next() {
    std::uint64_t z = state += 0x9e3779b97f4a7c15;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
  }

  /// An integer in [0, bound): the top 32 bits read as a fraction of `bound`.
  constexpr int below(int bound) {
    return static_cast<int>(((next() >> 32) * static_cast<std::uint64_t>(bound)) >> 32);
  }

  /// A number in [0, 1), from the top 24 bits.
  constexpr float unit() { return static_cast<float>(next() >> 40) * 0x1p-24F; }

  constexpr float between(float low, float high) { return low + (high - low) * unit(); }
  constexpr bool chance(float probability) { return unit() < probability; }

  bool operator==(const Random&) const = default;
};

/// The seed of the `index`th independent stream under `seed`.
constexpr Seed derive(Seed seed, std::uint64_t index) { return Random{Random{seed}.next() + index}.next(); }

// The top two bits keep three sets of game seeds apart: users' (00), training (10) and held-out (11).
constexpr Seed training_seed(Seed run, std::uint64_t index) {
  return derive(run, index) >> 2 | Seed{2} << 62;
}
constexpr Seed held_out_seed(std::uint64_t index) { return index | Seed{3} << 62; }

}  // namespace afterstate
