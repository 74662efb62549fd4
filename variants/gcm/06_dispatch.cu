// Dispatch: the right kernels for the batch, the GPU and the toolkit.
//
// Long messages go to the hybrid, and all others to the batched kernel. Where clmad is missing or
// slow, tensor cores hash long messages, and integer products the rest. Expect the better of the
// two steps before on every case. This is gcm::run, which other programs can call.
#include "gcm/gcm.hpp"
#include "gcm/step.cuh"

using namespace gcm;

struct Step : GpuStep {
  void run(cudaStream_t stream) override { gcm::run(batch(), scratch.data(), stream); }
};

LADDER_VARIANT(Step)
