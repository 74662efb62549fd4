// T-tables with one copy for each thread block, and a thread for each block of the message.
// Compiled apart, so that the steps that launch it share one object.
#pragma once

#include "aes/job.hpp"

namespace aes {

constexpr unsigned kOneCopyThreads = 256;  // a thread for each entry

void launch_one_copy(Mode mode, const Job& job, cudaStream_t stream);

}  // namespace aes
