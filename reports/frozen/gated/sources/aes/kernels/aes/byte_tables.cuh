// The byte tables in global and in shared memory.
#pragma once

#include "aes/field.hpp"

namespace aes {

static __device__ const ByteTables global_tables = make_byte_tables();

// Every thread of the block calls this, and copies a part.
LADDER_INLINE void load(ByteTables& shared) {
  for (unsigned i = threadIdx.x; i < sizeof shared / sizeof(uint4); i += blockDim.x) {
    reinterpret_cast<uint4*>(&shared)[i] = reinterpret_cast<const uint4*>(&global_tables)[i];
  }
  __syncthreads();
}

}  // namespace aes
