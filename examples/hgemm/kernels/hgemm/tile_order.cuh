// The order in which persistent blocks take the tiles of C.
#pragma once

#include "hgemm/hopper_pipeline.cuh"

// Calls `work(top, left)` for each of this block's tiles. They run down the columns of a band, so
// that the tiles in progress form a square, which needs the fewest rows of A and B in L2.
template <int kCluster, class Work>
LADDER_INLINE void for_each_tile(const Matrices& matrices, Work work) {
  constexpr int kBand = 16;  // tiles; 16 down and 8 across are about one for each SM
  const int down = ladder::divide_up(matrices.m, kCluster * kRows) * kCluster;
  const int across = ladder::divide_up(matrices.n, kColumns);
  for (int tile = blockIdx.x; tile < down * across; tile += gridDim.x) {
    const int above = tile / (kBand * across) * kBand, within = tile - above * across;
    const int height = min(kBand, down - above);
    work((above + within % height) * kRows, within / height * kColumns);
  }
}
