// A block for each row: neighbouring threads take neighbouring elements.
//
// Accesses are coalesced, and shuffles combine the threads' maxima and sums. A load moves only two
// bytes a thread, and each element is loaded three times, so the issue slots are the limit.
#include "softmax/block_reduce.cuh"
#include "softmax/problem.hpp"

constexpr int kThreads = 256;

__global__ void softmax(const bf16* x, bf16* y, int columns) {
  x += size_t{blockIdx.x} * columns;
  y += size_t{blockIdx.x} * columns;
  float highest = -INFINITY, sum = 0;
  for (int i = threadIdx.x; i < columns; i += kThreads) highest = fmaxf(highest, x[i]);
  highest = block_reduce(highest, Max());
  for (int i = threadIdx.x; i < columns; i += kThreads) sum += __expf(float{x[i]} - highest);
  const float scale = 1 / block_reduce(sum, Sum());
  for (int i = threadIdx.x; i < columns; i += kThreads) {
    y[i] = __expf(float{x[i]} - highest) * scale;
  }
}

struct Step : ladder::Variant<Softmax> {
  void run(cudaStream_t stream) override {
    softmax<<<rows, kThreads, 0, stream>>>(x.data(), y.data(), columns);
  }
};

LADDER_VARIANT(Step)
