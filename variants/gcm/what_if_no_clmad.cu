// Without clmad: what the last step does under a toolkit before CUDA 13.3.
//
// Parent: 06_dispatch
#include "gcm/gcm.hpp"
#include "gcm/step.cuh"

using namespace gcm;

struct Experiment : GpuStep {
  void run(cudaStream_t stream) override {
    Features fewer = features();
    fewer.clmad_is_fast = false;
    gcm::run(batch(), scratch.data(), stream, fewer);
  }
};

LADDER_VARIANT(Experiment)
