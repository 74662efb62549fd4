// A bank for each lane: 32 copies of the bins, so that a warp's atomics never conflict.
//
// The time no longer depends on the data, and reading it is the limit.
#include "histogram/problem.hpp"
#include "histogram/wide_loads.cuh"

constexpr int kThreads = 512, kBlocksPerSm = 4;  // as many threads as an SM holds

__global__ void histogram(const std::uint8_t* values, size_t size, unsigned* bins) {
  __shared__ unsigned counts[kBins][32];
  const unsigned lane = threadIdx.x % 32;
  for (int bin = threadIdx.x / 32; bin < kBins; bin += kThreads / 32) counts[bin][lane] = 0;
  __syncthreads();
  for_each_byte(values, size, [&](unsigned value) { atomicAdd(&counts[value][lane], 1); });
  __syncthreads();
  if (threadIdx.x >= kBins) return;
  unsigned sum = 0;
  for (int i = 0; i < 32; ++i) sum += counts[threadIdx.x][(lane + i) % 32];  // no conflicts either
  atomicAdd(&bins[threadIdx.x], sum);
}

struct Step : ladder::Variant<Histogram> {
  const unsigned blocks = kBlocksPerSm * ladder::multiprocessor_count();

  void run(cudaStream_t stream) override {
    histogram<<<blocks, kThreads, 0, stream>>>(values.data(), size, bins.data());
  }
};

LADDER_VARIANT(Step)
