// The vector type behind every hand-vectorised loop: AVX2, NEON or SIMD128, whichever the build targets.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <type_traits>
#include <utility>

#include <xsimd/xsimd.hpp>

namespace afterstate {

/// Boards and layers are too narrow to fill 512 bits, so AVX-512 machines use their 256-bit registers.
using Arch = std::conditional_t<(xsimd::default_arch::alignment() > 32), xsimd::fma3<xsimd::avx2>,
                                xsimd::default_arch>;

template <class T>
using Vector = xsimd::batch<T, Arch>;

/// A count, rounded up to fill vectors.
template <class T>
constexpr int whole_vectors(int count) {
  constexpr int size = Vector<T>::size;
  return (count + size - 1) / size * size;
}

/// The compiler's own vector type, for the few moves that xsimd has no single instruction for.
template <class T, std::size_t Lanes = Vector<T>::size>
using Builtin [[gnu::vector_size(sizeof(T) * Lanes)]] = T;

/// The lanes from number `First` on, of `low` followed by `high`.
template <int First, class T>
[[gnu::always_inline]] inline Vector<T> window(Vector<T> low, Vector<T> high) {
  return [&]<int... Lane>(std::integer_sequence<int, Lane...>) {
    return std::bit_cast<typename Vector<T>::register_type>(__builtin_shufflevector(
        std::bit_cast<Builtin<T>>(low.data), std::bit_cast<Builtin<T>>(high.data), (First + Lane)...));
  }(std::make_integer_sequence<int, Vector<T>::size>{});
}

template <class T>
[[gnu::always_inline]] inline bool any_bit(Vector<T> lanes) {
#if XSIMD_WITH_AVX2
  return _mm256_testz_si256(lanes, lanes) == 0;
#else
  return xsimd::any(lanes != Vector<T>(0));
#endif
}

/// Stores each lane, which must fit, in 16 bits.
inline void store_narrowed(Vector<std::int32_t> lanes, std::int16_t* to) {
  using Narrow = Builtin<std::int16_t, Vector<std::int32_t>::size>;
  const Narrow narrow = __builtin_convertvector(std::bit_cast<Builtin<std::int32_t>>(lanes.data), Narrow);
  std::memcpy(to, &narrow, sizeof narrow);
}

/// Multiplies lane by lane and adds each pair of products. Most processors have an instruction for it, which
/// xsimd does not offer.
inline Vector<std::int32_t> dot_pairs(Vector<std::int16_t> a, Vector<std::int16_t> b) {
#if XSIMD_WITH_AVX2
  return _mm256_madd_epi16(a, b);
#elif XSIMD_WITH_WASM
  return wasm_i32x4_dot_i16x8(a, b);
#else
  const auto x = xsimd::bitwise_cast<std::int32_t>(a);
  const auto y = xsimd::bitwise_cast<std::int32_t>(b);
  return (x << 16 >> 16) * (y << 16 >> 16) + (x >> 16) * (y >> 16);
#endif
}

}  // namespace afterstate
