// HC-128 and HC-256 by Crypto++: the reference, and the library baseline.
#pragma once

#include "hc/job.hpp"

namespace hc {

// Streams [begin, end) of a job in host memory, set-up included.
void run_cryptopp(bool is_hc256, const Job& job, std::size_t begin, std::size_t end);

}  // namespace hc
