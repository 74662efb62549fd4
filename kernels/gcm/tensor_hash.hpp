// GHASH on tensor cores, as a pass of its own. It needs no clmad, and pays from about 512 KiB.
#pragma once

#include "gcm/secrets.hpp"

namespace gcm {

void launch_tensor_hash(const Batch& batch, Secrets secrets, cudaStream_t stream);

}  // namespace gcm
