// T-tables with a copy in each bank, in one thread block for each SM.
// Compiled apart, so that the steps that launch it share one object.
#pragma once

#include "aes/job.hpp"

namespace aes {

// Needs PermutedTables::kBytes of shared memory.
void launch_persistent(Mode mode, const Job& job, cudaStream_t stream);

}  // namespace aes
