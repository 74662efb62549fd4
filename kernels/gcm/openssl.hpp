// AES-GCM by OpenSSL: the reference, and the library baseline.
#pragma once

#include "gcm/batch.hpp"

namespace gcm {

// For a batch in host memory: messages [begin, end), on the calling thread.
void by_openssl(const Batch& batch, std::size_t begin, std::size_t end);

// GCM is serial within a message, so only whole messages are shared among the cores.
void by_openssl_on_all_cores(const Batch& batch);

}  // namespace gcm
