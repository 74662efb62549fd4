// Tiled: a block turns a tile over in shared memory, so that it also writes along rows.
#include "NAME/problem.hpp"

__global__ void transpose(const float* in, float* out, size_t n) {
  __shared__ float tile[32][32];
  const size_t left = blockIdx.x * 32, top = blockIdx.y * 32, x = threadIdx.x;
  for (int i = 0, y = threadIdx.y; i < 4; ++i, y += 8) {
    if (top + y < n && left + x < n) tile[y][x] = in[(top + y) * n + left + x];
  }
  __syncthreads();
  for (int i = 0, y = threadIdx.y; i < 4; ++i, y += 8) {
    if (left + y < n && top + x < n) out[(left + y) * n + top + x] = tile[x][y];
  }
}

struct Step : ladder::Variant<Transpose> {
  void run(cudaStream_t stream) override {
    const dim3 grid((n + 31) / 32, (n + 31) / 32);
    transpose<<<grid, dim3(32, 8), 0, stream>>>(in.data(), out.data(), n);
  }
};
LADDER_VARIANT(Step)
