// All messages in one launch: a warp takes a span of one, with that message's keys in registers.
//
// It has only table warps, so it loses to the hybrid on long messages, and wins on all others.
#pragma once

#include "gcm/secrets.hpp"

namespace gcm {

enum class Multiplier { None, Portable, Clmad };  // with none, it leaves GHASH to another pass

void launch_batched(const Batch& batch, Secrets secrets, Multiplier multiplier,
                    std::size_t shared_bytes, cudaStream_t stream);

}  // namespace gcm
