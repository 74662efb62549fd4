// Many messages in one launch: a warp takes a span of any message, with its keys in registers.
//
// The steps so far launch the whole GPU for each message. This one gives up the bitsliced warps,
// whose keys must be constants. Expect the shared-memory pipe to be full: a loss on one long
// message, and a large gain on all others.
//
// Requires: CUDA 13.3, sm_80
#include "aes/lookups.hpp"
#include "gcm/batched.hpp"
#include "gcm/step.cuh"

using namespace gcm;

struct Step : GpuStep {
  std::vector<ladder::Demand> demands() const override {
    return {{"copy", work().amount},
            {"lookups", blocks() * aes::lookups_per_block(aes::Mode::Ctr, rounds())}};
  }

  void run(cudaStream_t stream) override {
    launch_set_up(batch(), secrets(), stream, /*by_clmad=*/true);
    launch_batched(batch(), secrets(), Multiplier::Clmad, features().shared_bytes, stream);
    launch_conclude(batch(), secrets(), stream);
  }
};

LADDER_VARIANT(Step)
