// Naive: a thread for each row.
//
// A thread passes over its row three times: for the maximum, the sum and the result. The lanes of a
// warp are a row apart, so each access touches 32 sectors, and the grid is too small for the GPU.
#include "softmax/problem.hpp"

__global__ void softmax(const bf16* x, bf16* y, int rows, int columns) {
  const int row = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= rows) return;
  x += static_cast<size_t>(row) * columns;
  y += static_cast<size_t>(row) * columns;
  float highest = -INFINITY, sum = 0;
  for (int i = 0; i < columns; ++i) highest = fmaxf(highest, x[i]);
  for (int i = 0; i < columns; ++i) sum += __expf(float{x[i]} - highest);
  for (int i = 0; i < columns; ++i) y[i] = __expf(float{x[i]} - highest) / sum;
}

struct Step : ladder::Variant<Softmax> {
  void run(cudaStream_t stream) override {
    softmax<<<(rows + 127) / 128, 128, 0, stream>>>(x.data(), y.data(), rows, columns);
  }
};

LADDER_VARIANT(Step)
