// Pipelined wmma: the next slices arrive by cp.async while this one is multiplied.
//
// The copies bypass the registers, and a slice needs one barrier instead of two. Every operand
// still goes through a register on its way to the tensor cores.
#include <cuda_pipeline.h>

#include "device/launch.cuh"
#include "hgemm/problem.hpp"
#include "hgemm/wmma_tiles.cuh"

constexpr int kStages = 3;  // of 36 KiB, so that an H100's SM holds two blocks

__global__ void __launch_bounds__(kThreads)
    multiply(const half* a, const half* b, half* c, int m, int n, int k) {
  Slice* const stages = ladder::dynamic_shared<Slice>();
  const int slices = (k + kDepth - 1) / kDepth;
  const auto start_copy = [](half* to, const half* from, bool is_inside) {
    if (is_inside) {
      __pipeline_memcpy_async(to, from, 16);
    } else {
      *reinterpret_cast<uint4*>(to) = {};
    }
  };
  // Past the last slice it commits an empty batch, so that the count to wait for stays the same.
  const auto fetch = [&](int i) {
    if (i < slices) copy_slice(stages[i % kStages], a, b, m, n, k, i * kDepth, start_copy);
    __pipeline_commit();
  };

  WarpSums sums;
  for (int i = 0; i < kStages - 1; ++i) fetch(i);
  for (int i = 0; i < slices; ++i) {
    __pipeline_wait_prior(kStages - 2);
    __syncthreads();
    fetch(i + kStages - 1);
    sums.add(stages[i % kStages]);
  }
  __syncthreads();
  sums.store(c, m, n, stages[0]);
}

struct Step : ladder::Variant<Hgemm> {
  void run(cudaStream_t stream) override {
    ladder::launch(multiply, {tiles_of(m, n), kThreads, kStages * sizeof(Slice)}, stream, a.data(),
                   b.data(), c.data(), m, n, k);
  }
};

LADDER_VARIANT(Step)
