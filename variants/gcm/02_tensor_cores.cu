// Tensor cores: a product with a power of H is a matrix of bits times a block.
//
// The one-bit mma multiplies 16 strands at once, with the matrices in registers, so no lookup is
// left. Expect the hash to run near the rate at which device memory is read, and the cipher to be
// the longer pass. This is the fastest way without clmad.
//
// Requires: sm_80
#include "gcm/step.cuh"
#include "gcm/tensor_hash.hpp"

using namespace gcm;

struct Step : TwoPasses {
  void launch_hash(cudaStream_t stream) const override {
    launch_tensor_hash(batch(), secrets(), stream);
  }
};

LADDER_VARIANT(Step)
