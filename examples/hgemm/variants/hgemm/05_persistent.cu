// Persistent blocks: one for each SM takes tile after tile.
//
// The producer fills the ring for the next tile while the consumers store this one, and the stores
// drain while they multiply again.
//
// Requires: CUDA 12.5, sm_90a
#include "hgemm/tile_order.cuh"

__global__ void __launch_bounds__(kThreads) multiply(const __grid_constant__ Matrices matrices) {
  Pipeline<1> pipeline(matrices);
  if (pipeline.is_consumer()) {
    Sums sums = {};
    for_each_tile<1>(matrices, [&](int top, int left) {
      pipeline.multiply_tile(sums);
      pipeline.store_tile(sums, top, left);
    });
  } else if (threadIdx.x == kProducer) {
    for_each_tile<1>(matrices, [&](int top, int left) { pipeline.load_tile(top, left); });
  }
  pipeline.finish();
}

struct Step : HopperStep {
  void run(cudaStream_t stream) override {
    const unsigned blocks = ladder::multiprocessor_count();
    ladder::launch(multiply, {blocks, kThreads, kSharedBytes}, stream, matrices);
  }
};

LADDER_VARIANT(Step)
