// wmma: a warp for each 16 by 16 fragment of C, on the tensor cores.
//
// Each product loads both its fragments from global memory, so the tensor cores mostly wait for L1.
#include <mma.h>

#include "hgemm/problem.hpp"

namespace wmma = nvcuda::wmma;

constexpr int kWarps = 4;

__global__ void multiply(const half* a, const half* b, half* c, int n, int k) {
  const int top = blockIdx.y * 16, left = (blockIdx.x * kWarps + threadIdx.y) * 16;
  if (left >= n) return;
  wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> a_part;
  wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::col_major> b_part;
  wmma::fragment<wmma::accumulator, 16, 16, 16, float> sums;
  wmma::fill_fragment(sums, 0.0f);
  for (int along = 0; along < k; along += 16) {
    wmma::load_matrix_sync(a_part, a + top * k + along, k);
    wmma::load_matrix_sync(b_part, b + left * k + along, k);
    wmma::mma_sync(sums, a_part, b_part, sums);
  }

  __shared__ __align__(32) float floats[kWarps][16 * 16];
  wmma::store_matrix_sync(floats[threadIdx.y], sums, 16, wmma::mem_row_major);
  __syncwarp();
  for (int i = threadIdx.x; i < 16 * 16; i += 32) {
    c[(top + i / 16) * n + left + i % 16] = floats[threadIdx.y][i];
  }
}

struct Step : ladder::Variant<Hgemm> {
  std::string skip() const override {
    return (m | n | k) % 16 ? "it takes only whole fragments of 16 by 16" : "";
  }
  void run(cudaStream_t stream) override {
    const dim3 grid((n / 16 + kWarps - 1) / kWarps, m / 16);
    multiply<<<grid, dim3(32, kWarps), 0, stream>>>(a.data(), b.data(), c.data(), n, k);
  }
};

LADDER_VARIANT(Step)
