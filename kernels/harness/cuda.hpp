// The CUDA runtime (real or emulated), with checked calls.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <cstdint>

#define LADDER_INLINE __device__ __forceinline__
#define LADDER_ANYWHERE __host__ __device__ __forceinline__

#define LADDER_CHECK(call) ::ladder::check(call, #call)

namespace ladder {

#ifdef LADDER_EMULATION
constexpr bool kEmulated = true;
#else
constexpr bool kEmulated = false;
#endif

// Throws if `result` is an error; the harness then fails that case.
void check(cudaError_t result, const char* what);

unsigned multiprocessor_count();
std::size_t max_shared_bytes_per_block();
std::size_t l2_cache_bytes();

// Raises a kernel's limit on dynamic shared memory, unless it is already that high: ncu's range
// replay refuses a range that makes this call.
void allow_shared_bytes(const void* kernel, std::size_t bytes);

LADDER_ANYWHERE constexpr std::size_t divide_up(std::size_t count, std::size_t step) {
  return (count + step - 1) / step;
}

}  // namespace ladder
