// wgmma and TMA: the tensor cores read shared memory themselves, and one thread feeds it.
//
// No operand passes through a register, and no thread computes an element's address. The tensor
// cores still idle while a block fills its ring, and while it stores its tile.
//
// Requires: CUDA 12.5, sm_90a
#include "hgemm/hopper_pipeline.cuh"

__global__ void __launch_bounds__(kThreads) multiply(const __grid_constant__ Matrices matrices) {
  Pipeline<1> pipeline(matrices);
  const int top = blockIdx.y * kRows, left = blockIdx.x * kColumns;
  if (pipeline.is_consumer()) {
    Sums sums = {};
    pipeline.multiply_tile(sums);
    pipeline.store_tile(sums, top, left);
  } else if (threadIdx.x == kProducer) {
    pipeline.load_tile(top, left);
  }
  pipeline.finish();
}

struct Step : HopperStep {
  void run(cudaStream_t stream) override {
    const dim3 grid(ladder::divide_up(n, kColumns), ladder::divide_up(m, kRows));
    ladder::launch(multiply, {grid, kThreads, kSharedBytes}, stream, matrices);
  }
};

LADDER_VARIANT(Step)
