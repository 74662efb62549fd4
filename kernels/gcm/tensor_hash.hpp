// GHASH on tensor cores, as a pass of its own. It needs no clmad, but matrices for each key,
// which only long messages repay.
#pragma once

#include "gcm/secrets.hpp"

namespace gcm {

void launch_tensor_hash(const Batch& batch, Secrets secrets, cudaStream_t stream);

}  // namespace gcm
