// Starts a kernel like <<<...>>>, and also opts in to large shared memory and checks for errors.
#pragma once

#include "harness/cuda.hpp"

namespace ladder {

struct Grid {
  dim3 blocks;
  dim3 threads;
  std::size_t shared_bytes = 0;  // dynamic shared memory
};

// A thread for each of `count` items.
inline Grid cover(std::size_t count, unsigned threads, std::size_t shared_bytes = 0) {
  return {static_cast<unsigned>(divide_up(count, threads)), threads, shared_bytes};
}

// An empty grid launches nothing. More shared memory than the GPU has skips the case.
template <class... Parameters, class... Arguments>
void launch(void (*kernel)(Parameters...), Grid grid, cudaStream_t stream,
            const Arguments&... arguments) {
  constexpr std::size_t kSharedBytesWithoutOptIn = 48 << 10;
  if (grid.blocks.x == 0) return;
  if (grid.shared_bytes > kSharedBytesWithoutOptIn) {
    allow_shared_bytes(reinterpret_cast<const void*>(kernel), grid.shared_bytes);
  }
#ifdef LADDER_EMULATION
  emulation::configured(kernel, grid.blocks, grid.threads, grid.shared_bytes, stream)(arguments...);
#else
  kernel<<<grid.blocks, grid.threads, grid.shared_bytes, stream>>>(arguments...);
#endif
  check(cudaGetLastError(), "kernel launch");
}

template <class T>
LADDER_INLINE T* dynamic_shared() {
#ifdef LADDER_EMULATION
  return static_cast<T*>(emulation::dynamic_shared_memory());
#else
  extern __shared__ uint4 dynamic_shared_memory[];
  return reinterpret_cast<T*>(dynamic_shared_memory);
#endif
}

LADDER_INLINE std::size_t global_thread_index() {
  return std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
}

LADDER_INLINE std::size_t grid_thread_count() { return std::size_t{gridDim.x} * blockDim.x; }

}  // namespace ladder
