// Persistent blocks with cheap addressing: fill the tables once, and index them in one instruction.
//
// One thread block stays on each SM and strides over the message. With a single PRMT for each
// address the ALU pipe has time to spare, so expect the shared-memory pipe to be nearly full.
#include "aes/persistent.hpp"

#include "aes/permuted_tables.cuh"
#include "aes/table_variant.hpp"

using namespace aes;

struct Step : TableVariant<PermutedTables::kBytes> {
  void run(cudaStream_t stream) override { launch_persistent(mode, job(), stream); }
};

LADDER_VARIANT(Step)
