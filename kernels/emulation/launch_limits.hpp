// The launches that a GPU refuses. A failed check leaves its cause for cudaGetLastError.
#pragma once

#include "runtime_api.hpp"
#include "vector_types.hpp"

namespace ladder::emulation {

constexpr unsigned kMaxThreads = 1024;

inline std::size_t threads_in(dim3 block) { return std::size_t{block.x} * block.y * block.z; }

inline bool launch_is_valid(dim3 grid, dim3 block, std::size_t shared_bytes) {
  if (threads_in(block) == 0 || threads_in(block) > kMaxThreads || block.z > 64) {
    fail(cudaErrorInvalidConfiguration,
         "invalid configuration argument: a block of %u x %u x %u threads; it takes 1 to 1024, "
         "and at most 64 in z",
         block.x, block.y, block.z);
  } else if (!grid.x || !grid.y || !grid.z || grid.x >> 31 || grid.y >> 16 || grid.z >> 16) {
    fail(cudaErrorInvalidConfiguration,
         "invalid configuration argument: a grid of %u x %u x %u blocks; it takes at least 1, "
         "under 2^31 in x, and under 2^16 in y and z",
         grid.x, grid.y, grid.z);
  } else if (shared_bytes > static_cast<std::size_t>(shared_bytes_per_block())) {
    fail(cudaErrorInvalidConfiguration,
         "invalid configuration argument: %zu bytes of shared memory, and a block can have %d",
         shared_bytes, shared_bytes_per_block());
  } else {
    return true;
  }
  return false;
}

inline bool shared_memory_fits(std::size_t static_bytes, std::size_t dynamic_bytes,
                               bool has_opted_in) {
  const std::size_t most = has_opted_in ? shared_bytes_per_block() : kSharedBytesWithoutOptIn;
  if (static_bytes > kSharedBytesWithoutOptIn) {
    fail(cudaErrorInvalidValue,
         "a kernel declares %zu bytes of static shared memory, and may have %d: make the rest "
         "dynamic, and opt in with cudaFuncSetAttribute",
         static_bytes, kSharedBytesWithoutOptIn);
  } else if (static_bytes + dynamic_bytes > most) {
    fail(cudaErrorInvalidValue,
         "a block has %zu bytes of static and %zu of dynamic shared memory, and may have %zu in "
         "all%s",
         static_bytes, dynamic_bytes, most,
         has_opted_in ? "" : ": opt in with cudaFuncSetAttribute");
  } else {
    return true;
  }
  return false;
}

}  // namespace ladder::emulation
