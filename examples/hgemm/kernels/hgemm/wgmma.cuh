// Hopper's wgmma: four warps multiply 64 rows of A by 256 rows of B, straight from shared memory.
#pragma once

#include "hgemm/tma.cuh"

// Sums 4i and 4i + 1 of a lane are in its warp's row lane / 4, from column 8i + lane % 4 * 2.
// The next two are eight rows further down.
using Sums = float[128];

// Locates rows that TMA loaded: the address and the distance between groups of eight rows, both in
// units of 16 bytes, and the swizzle.
LADDER_INLINE std::uint64_t descriptor(const half* rows) {
  return shared_address(rows) % (1 << 18) / 16 | 1ull << 16 | 64ull << 32 | 1ull << 62;
}

#define SUMS_4(i) "+f"(d[i]), "+f"(d[i + 1]), "+f"(d[i + 2]), "+f"(d[i + 3])
#define SUMS_16(i) SUMS_4(i), SUMS_4(i + 4), SUMS_4(i + 8), SUMS_4(i + 12)
#define SUMS_64(i) SUMS_16(i), SUMS_16(i + 16), SUMS_16(i + 32), SUMS_16(i + 48)

// Starts a product that is 16 deep. It is added to the sums, or replaces them.
LADDER_INLINE void wgmma(Sums& d, std::uint64_t a, std::uint64_t b, bool adds) {
  asm volatile(
      "{ .reg .pred adds; setp.ne.b32 adds, %130, 0;"
      " wgmma.mma_async.sync.aligned.m64n256k16.f32.f16.f16"
      " {%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13,"
      " %14, %15, %16, %17, %18, %19, %20, %21, %22, %23, %24, %25, %26, %27,"
      " %28, %29, %30, %31, %32, %33, %34, %35, %36, %37, %38, %39, %40, %41,"
      " %42, %43, %44, %45, %46, %47, %48, %49, %50, %51, %52, %53, %54, %55,"
      " %56, %57, %58, %59, %60, %61, %62, %63, %64, %65, %66, %67, %68, %69,"
      " %70, %71, %72, %73, %74, %75, %76, %77, %78, %79, %80, %81, %82, %83,"
      " %84, %85, %86, %87, %88, %89, %90, %91, %92, %93, %94, %95, %96, %97,"
      " %98, %99, %100, %101, %102, %103, %104, %105, %106, %107, %108, %109, %110, %111,"
      " %112, %113, %114, %115, %116, %117, %118, %119, %120, %121, %122, %123, %124, %125,"
      " %126, %127},"
      " %128, %129, adds, 1, 1, 0, 0; }"
      : SUMS_64(0), SUMS_64(64)
      : "l"(a), "l"(b), "r"(int{adds}));
}

// Starts the products of a box's 64 columns, as one group.
LADDER_INLINE void start_products(Sums& sums, const half* a, const half* b, bool adds) {
  asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
#pragma unroll
  for (int i = 0; i < kBoxColumns / 16; ++i) {
    wgmma(sums, descriptor(a) + 2 * i, descriptor(b) + 2 * i, adds || i > 0);
  }
  asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
}

LADDER_INLINE void wait_for_all_but_last_group() {
  asm volatile("wgmma.wait_group.sync.aligned 1;" ::: "memory");
}

// Naming the sums keeps the compiler from reading them earlier.
LADDER_INLINE void wait_for_sums(Sums& d) {
  asm volatile("wgmma.wait_group.sync.aligned 0;" : SUMS_64(0), SUMS_64(64)::"memory");
}

#undef SUMS_64
#undef SUMS_16
#undef SUMS_4
