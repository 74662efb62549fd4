// CTR by the hybrid of table warps and bitsliced warps, with GHASH fused into it or without.
//
// It wins on long messages. Each takes the whole GPU and launches of its own, because the bitsliced
// warps need their keys in constant memory.
#pragma once

#include "gcm/secrets.hpp"

namespace gcm {

enum class Fused { No, Clmad };

void launch_hybrid(const Batch& batch, Secrets secrets, Fused fused, std::size_t shared_bytes,
                   cudaStream_t stream);

// With less it cannot run, and with less than the second it has only two of the four tables.
constexpr std::size_t kHybridLeastSharedBytes = 97 << 10, kHybridSharedBytes = 161 << 10;

// The fewest instructions for a block, as for step 11 of the study aes.
double hybrid_instructions(int rounds);

}  // namespace gcm
