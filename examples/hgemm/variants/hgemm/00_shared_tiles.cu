// Shared tiles: a thread for each element of C, with no tensor cores.
//
// This is where the SGEMM example's third step stands. Each multiply-add takes its operands from
// shared memory, so warps queue there (MIO throttle).
#include "hgemm/problem.hpp"

constexpr int kTile = 32;

__global__ void multiply(const half* a, const half* b, half* c, int m, int n, int k) {
  __shared__ float a_tile[kTile][kTile], b_tile[kTile][kTile + 1];
  const int x = threadIdx.x, y = threadIdx.y;
  const int top = blockIdx.y * kTile, left = blockIdx.x * kTile;
  float sum = 0;
  for (int first = 0; first < k; first += kTile) {
    a_tile[y][x] = top + y < m && first + x < k ? float{a[(top + y) * k + first + x]} : 0;
    b_tile[y][x] = left + y < n && first + x < k ? float{b[(left + y) * k + first + x]} : 0;
    __syncthreads();
    for (int i = 0; i < kTile; ++i) sum += a_tile[y][i] * b_tile[x][i];
    __syncthreads();
  }
  if (top + y < m && left + x < n) c[(top + y) * n + left + x] = sum;
}

struct Step : ladder::Variant<Hgemm> {
  void run(cudaStream_t stream) override {
    const dim3 grid((n + kTile - 1) / kTile, (m + kTile - 1) / kTile);
    multiply<<<grid, dim3(kTile, kTile), 0, stream>>>(a.data(), b.data(), c.data(), m, n, k);
  }
};

LADDER_VARIANT(Step)
