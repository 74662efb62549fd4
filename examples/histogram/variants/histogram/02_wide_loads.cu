// Wide loads: 16 bytes a thread.
//
// The atomics are now the limit. On uniform data, a warp's 32 bins fall into the 32 banks at
// random, and the fullest bank takes three or four turns.
#include "histogram/problem.hpp"
#include "histogram/wide_loads.cuh"

constexpr int kThreads = 512, kBlocksPerSm = 4;  // as many threads as an SM holds

__global__ void histogram(const std::uint8_t* values, size_t size, unsigned* bins) {
  __shared__ unsigned counts[kBins];
  if (threadIdx.x < kBins) counts[threadIdx.x] = 0;
  __syncthreads();
  for_each_byte(values, size, [&](unsigned value) { atomicAdd(&counts[value], 1); });
  __syncthreads();
  if (threadIdx.x < kBins) atomicAdd(&bins[threadIdx.x], counts[threadIdx.x]);
}

struct Step : ladder::Variant<Histogram> {
  const unsigned blocks = kBlocksPerSm * ladder::multiprocessor_count();

  void run(cudaStream_t stream) override {
    histogram<<<blocks, kThreads, 0, stream>>>(values.data(), size, bins.data());
  }
};

LADDER_VARIANT(Step)
