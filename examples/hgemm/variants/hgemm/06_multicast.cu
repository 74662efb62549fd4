// Multicast: two blocks in a cluster each load half of their common slice of B, for both.
//
// Blocks ask for a third fewer bytes. That pays on the ragged shape, and not on the cube.
//
// Requires: CUDA 12.5, sm_90a
#include "hgemm/tile_order.cuh"

constexpr int kCluster = 2;

__global__ void __launch_bounds__(kThreads) multiply(const __grid_constant__ Matrices matrices) {
  Pipeline<kCluster> pipeline(matrices);
  if (pipeline.is_consumer()) {
    Sums sums = {};
    for_each_tile<kCluster>(matrices, [&](int top, int left) {
      pipeline.multiply_tile(sums);
      pipeline.store_tile(sums, top, left);
    });
  } else if (threadIdx.x == kProducer) {
    for_each_tile<kCluster>(matrices, [&](int top, int left) { pipeline.load_tile(top, left); });
  }
  pipeline.finish();
}

struct Step : HopperStep {
  void run(cudaStream_t stream) override {
    ladder::allow_shared_bytes(reinterpret_cast<const void*>(multiply), kSharedBytes);
    cudaLaunchAttribute cluster = {};
    cluster.id = cudaLaunchAttributeClusterDimension;
    cluster.val.clusterDim = {kCluster, 1, 1};
    const unsigned blocks = ladder::multiprocessor_count() / kCluster * kCluster;
    const cudaLaunchConfig_t launch = {blocks, kThreads, kSharedBytes, stream, &cluster, 1};
    LADDER_CHECK(cudaLaunchKernelEx(&launch, multiply, matrices));
  }
};

LADDER_VARIANT(Step)
