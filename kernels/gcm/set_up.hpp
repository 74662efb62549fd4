// The first and the last launches of every call. Those between see only whole blocks of messages.
#pragma once

#include "gcm/secrets.hpp"

namespace gcm {

// Expands the keys, encrypts or decrypts each partial last block into `secrets`, and starts each
// tag with the terms of that block, the AAD and the lengths.
void launch_set_up(const Batch& batch, Secrets secrets, cudaStream_t stream, bool by_clmad = false);

// Writes the partial blocks. Writes the tags; or checks them, and wipes forged messages' output.
void launch_conclude(const Batch& batch, Secrets secrets, cudaStream_t stream);

}  // namespace gcm
