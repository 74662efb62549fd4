// Tiled wmma: a block shares slices of A and B, and a warp keeps 16 fragments of C.
//
// Loads from global memory fall eightfold. A block still loads and multiplies in turn, and the
// registers allow too few blocks on an SM to fill the gaps.
#include "hgemm/problem.hpp"
#include "hgemm/wmma_tiles.cuh"

__global__ void __launch_bounds__(kThreads)
    multiply(const half* __restrict__ a, const half* __restrict__ b, half* c, int m, int n, int k) {
  __shared__ Slice slice;
  WarpSums sums;
  for (int first = 0; first < k; first += kDepth) {
    copy_slice(slice, a, b, m, n, k, first, [](half* to, const half* from, bool is_inside) {
      uint4 piece = {};
      if (is_inside) piece = __ldg(reinterpret_cast<const uint4*>(from));
      *reinterpret_cast<uint4*>(to) = piece;
    });
    __syncthreads();
    sums.add(slice);
    __syncthreads();
  }
  sums.store(c, m, n, slice);
}

struct Step : ladder::Variant<Hgemm> {
  void run(cudaStream_t stream) override {
    multiply<<<tiles_of(m, n), kThreads, 0, stream>>>(a.data(), b.data(), c.data(), m, n, k);
  }
};

LADDER_VARIANT(Step)
