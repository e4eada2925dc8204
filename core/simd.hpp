// The vector type behind every hand-vectorised loop: AVX2, NEON or SIMD128, whichever the build targets.
#pragma once

#include <type_traits>

#include <xsimd/xsimd.hpp>

namespace afterstate {

/// Boards and layers are too narrow to fill 512 bits, so AVX-512 machines use their 256-bit registers.
using Arch = std::conditional_t<(xsimd::default_arch::alignment() > 32), xsimd::fma3<xsimd::avx2>,
                                xsimd::default_arch>;

template <class T>
using Vector = xsimd::batch<T, Arch>;

}  // namespace afterstate
