// A barrier for some of a block's warps, at which a producer can arrive without waiting.
#pragma once

#include "device/launch.cuh"

namespace ladder {

// The warp's number in a one-dimensional block, for all its threads at once. After the shuffle,
// nvcc knows that a branch on it does not diverge.
LADDER_INLINE unsigned warp_index() { return __shfl_sync(~0u, threadIdx.x / 32, 0); }

// It opens once `warps` warps have arrived, and orders their memory accesses as __syncthreads does.
// A warp arrives with all its threads that have not ended, and not again before the barrier opens.
struct NamedBarrier {
  unsigned number;  // 1 to 15; __syncthreads has 0
  unsigned warps;

  LADDER_INLINE void arrive() const {
#ifdef LADDER_EMULATION
    emulation::named_barrier(number, warps, false);
#else
    asm volatile("bar.arrive %0, %1;" ::"r"(number), "r"(32 * warps) : "memory");
#endif
  }

  LADDER_INLINE void arrive_and_wait() const {
#ifdef LADDER_EMULATION
    emulation::named_barrier(number, warps, true);
#else
    asm volatile("bar.sync %0, %1;" ::"r"(number), "r"(32 * warps) : "memory");
#endif
  }
};

}  // namespace ladder
