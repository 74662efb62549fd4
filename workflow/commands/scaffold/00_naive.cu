// Naive: a warp reads along a row, and so writes down a column.
#include "NAME/problem.hpp"

__global__ void transpose(const float* in, float* out, size_t n) {
  const size_t x = blockIdx.x * 32 + threadIdx.x, y = blockIdx.y * 8 + threadIdx.y;
  if (x < n && y < n) out[x * n + y] = in[y * n + x];
}

struct Step : ladder::Variant<Transpose> {
  void run(cudaStream_t stream) override {
    const dim3 grid((n + 31) / 32, (n + 7) / 8);
    transpose<<<grid, dim3(32, 8), 0, stream>>>(in.data(), out.data(), n);
  }
};
LADDER_VARIANT(Step)
