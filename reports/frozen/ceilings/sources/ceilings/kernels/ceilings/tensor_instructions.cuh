// The tensor cores' instructions in each precision. All take operands that are 8 words deep, so
// one kernel serves them all. The PTX manual has the layouts of their registers.
#pragma once

#include <cstdint>

#include "harness/element.hpp"

#ifdef __CUDA_ARCH__
#define LADDER_ARCH __CUDA_ARCH__
#else
#define LADDER_ARCH 0
#endif

namespace ceilings {

enum class Precision { Fp64, Tf32, Fp16, Bf16, Fp8, Int8 };

template <Precision kPrecision>
using OperandWord = std::conditional_t<kPrecision == Precision::Fp64, double, std::uint32_t>;
// Sums of Int8 are unsigned, so that they may wrap.
template <Precision kPrecision>
using Accumulator =
    std::conditional_t<kPrecision == Precision::Fp64 || kPrecision == Precision::Int8,
                       OperandWord<kPrecision>, float>;

// Whether mma.sync is one instruction there. Hopper and the large Blackwells take FP8 too, but
// convert it to FP16, and the compiler then merges the probe's steps.
LADDER_ANYWHERE constexpr bool has_warp_mma(int arch, Precision precision) {
  if (precision == Precision::Fp8) return CUDART_VERSION >= 12040 && (arch == 890 || arch >= 1200);
  return arch >= (precision == Precision::Fp16 || precision == Precision::Int8 ? 750 : 800);
}

#define LADDER_MMA(shape_and_types, sum, word)                                    \
  asm volatile("mma.sync.aligned." shape_and_types                                \
               " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};" \
               : "+" sum(d[0]), "+" sum(d[1]), "+" sum(d[2]), "+" sum(d[3])       \
               : word(a[0]), word(a[1]), word(a[2]), word(a[3]), word(b[0]), word(b[1]))
// Older GPUs take a quarter of the tile at a time.
#define LADDER_MMA_IN_QUARTERS(shape_and_types, word)                                 \
  for (int i = 0; i < 4; ++i)                                                         \
  asm volatile("mma.sync.aligned." shape_and_types " {%0, %1}, {%2}, {%3}, {%0, %1};" \
               : "+" word(d[i % 2 * 2]), "+" word(d[i % 2 * 2 + 1])                   \
               : word(a[i]), word(b[i / 2]))

// A warp adds the product of 16 rows of A and 8 columns of B to D.
template <Precision kPrecision>
LADDER_INLINE void warp_mma([[maybe_unused]] Accumulator<kPrecision> (&d)[4],
                            [[maybe_unused]] const OperandWord<kPrecision> (&a)[4],
                            [[maybe_unused]] const OperandWord<kPrecision> (&b)[2]) {
  if constexpr (!has_warp_mma(LADDER_ARCH, kPrecision)) {
    return;
  } else if constexpr (kPrecision == Precision::Fp64 && LADDER_ARCH < 900) {
    LADDER_MMA_IN_QUARTERS("m8n8k4.row.col.f64.f64.f64.f64", "d");
  } else if constexpr (kPrecision == Precision::Fp64) {
    LADDER_MMA("m16n8k8.row.col.f64.f64.f64.f64", "d", "d");
  } else if constexpr (kPrecision == Precision::Tf32) {
    LADDER_MMA("m16n8k8.row.col.f32.tf32.tf32.f32", "f", "r");
  } else if constexpr (kPrecision == Precision::Fp16 && LADDER_ARCH < 800) {
    for (int i = 0; i < 2; ++i) {
      asm volatile(
          "mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32"
          " {%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"
          : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3])
          : "r"(a[2 * i]), "r"(a[2 * i + 1]), "r"(b[i]));
    }
  } else if constexpr (kPrecision == Precision::Fp16) {
    LADDER_MMA("m16n8k16.row.col.f32.f16.f16.f32", "f", "r");
  } else if constexpr (kPrecision == Precision::Bf16) {
    LADDER_MMA("m16n8k16.row.col.f32.bf16.bf16.f32", "f", "r");
  } else if constexpr (kPrecision == Precision::Fp8) {
    LADDER_MMA("m16n8k32.row.col.f32.e4m3.e4m3.f32", "f", "r");
  } else if constexpr (LADDER_ARCH < 800) {
    LADDER_MMA_IN_QUARTERS("m8n8k16.row.col.s32.s8.s8.s32", "r");
  } else {
    LADDER_MMA("m16n8k32.row.col.s32.s8.s8.s32", "r", "r");
  }
}
#undef LADDER_MMA_IN_QUARTERS
#undef LADDER_MMA

#ifdef __CUDA_ARCH_FEAT_SM90_ALL

#define LADDER_4(sum, i) sum(d[i]), sum(d[i + 1]), sum(d[i + 2]), sum(d[i + 3])
#define LADDER_16(sum, i) \
  LADDER_4(sum, i), LADDER_4(sum, i + 4), LADDER_4(sum, i + 8), LADDER_4(sum, i + 12)
#define LADDER_WGMMA(shape_and_types, sum, options)                                       \
  asm volatile(                                                                           \
      "{ .reg .pred adds; setp.ne.b32 adds, %66, 0;"                                      \
      "wgmma.mma_async.sync.aligned." shape_and_types                                     \
      " {%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15,"           \
      " %16, %17, %18, %19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31,"  \
      " %32, %33, %34, %35, %36, %37, %38, %39, %40, %41, %42, %43, %44, %45, %46, %47,"  \
      " %48, %49, %50, %51, %52, %53, %54, %55, %56, %57, %58, %59, %60, %61, %62, %63}," \
      " %64, %65, adds" options "; }"                                                     \
      : LADDER_16(sum, 0), LADDER_16(sum, 16), LADDER_16(sum, 32), LADDER_16(sum, 48)     \
      : "l"(a), "l"(b), "r"(int{adds}))

// Four warps start the product of 64 rows of A and 128 columns of B, which descriptors locate in
// shared memory. It is added to D, or replaces it.
template <Precision kPrecision>
LADDER_INLINE void warpgroup_mma(Accumulator<kPrecision> (&d)[64], std::uint64_t a, std::uint64_t b,
                                 bool adds) {
  if constexpr (kPrecision == Precision::Tf32) {
    LADDER_WGMMA("m64n128k8.f32.tf32.tf32", "+f", ", 1, 1");
  } else if constexpr (kPrecision == Precision::Fp16) {
    LADDER_WGMMA("m64n128k16.f32.f16.f16", "+f", ", 1, 1, 0, 0");
  } else if constexpr (kPrecision == Precision::Bf16) {
    LADDER_WGMMA("m64n128k16.f32.bf16.bf16", "+f", ", 1, 1, 0, 0");
  } else if constexpr (kPrecision == Precision::Fp8) {
    LADDER_WGMMA("m64n128k32.f32.e4m3.e4m3", "+f", ", 1, 1");
  } else {
    LADDER_WGMMA("m64n128k32.s32.s8.s8", "+r", "");
  }
}
#undef LADDER_WGMMA
#undef LADDER_16
#undef LADDER_4

// The compiler does not know that wgmma writes late. This keeps reads of a sum after the wait.
LADDER_INLINE void pin(float& sum) { asm volatile("" : "+f"(sum)::"memory"); }
LADDER_INLINE void pin(std::uint32_t& sum) { asm volatile("" : "+r"(sum)::"memory"); }

#endif

}  // namespace ceilings
