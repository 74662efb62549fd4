// Global atomics: a thread for each byte adds one to its bin.
//
// The whole GPU contends for 256 words in L2, and on skewed data mostly for one.
#include "histogram/problem.hpp"

__global__ void histogram(const std::uint8_t* values, size_t size, unsigned* bins) {
  const size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < size) atomicAdd(&bins[values[i]], 1);
}

struct Step : ladder::Variant<Histogram> {
  void run(cudaStream_t stream) override {
    histogram<<<(size + 255) / 256, 256, 0, stream>>>(values.data(), size, bins.data());
  }
};

LADDER_VARIANT(Step)
