// Fused: the hybrid hashes each block while it is still in registers.
//
// A thread adds up its tile's eight products unreduced, each with a power of H from constant
// memory, then reduces once and multiplies by its band's weight. clmad runs on the FP64 pipe, which
// the cipher leaves idle, so expect one pass at nearly the rate of CTR alone.
//
// Requires: CUDA 13.3, sm_80
#include "gcm/step.cuh"

using namespace gcm;

struct Step : GpuStep {
  std::string skip() const override { return lack_of_shared_memory(); }

  void run(cudaStream_t stream) override {
    launch_set_up(batch(), secrets(), stream, /*by_clmad=*/true);
    launch_hybrid(batch(), secrets(), Fused::Clmad, features().shared_bytes, stream);
    launch_conclude(batch(), secrets(), stream);
  }
};

LADDER_VARIANT(Step)
