// Shared bins: a block counts in shared memory, and adds its counts to the result once.
//
// Few blocks stride over the input, so few atomics reach L2. A load still moves one byte a thread,
// and warps wait for it (long scoreboard).
#include "histogram/problem.hpp"

constexpr int kThreads = 512, kBlocksPerSm = 4;  // as many threads as an SM holds

__global__ void histogram(const std::uint8_t* values, size_t size, unsigned* bins) {
  __shared__ unsigned counts[kBins];
  if (threadIdx.x < kBins) counts[threadIdx.x] = 0;
  __syncthreads();
  for (size_t i = blockIdx.x * kThreads + threadIdx.x; i < size; i += gridDim.x * kThreads) {
    atomicAdd(&counts[values[i]], 1);
  }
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
