// Hands a warp's 32 keystream blocks round, so that each access covers 512 consecutive bytes.
#pragma once

#include "device/launch.cuh"
#include "salsa20/pieces.cuh"

namespace salsa20 {

struct WarpTile {
  uint4 pieces[32 * 4];

  // A block's four pieces are permuted by bits 1 and 2 of its number. Then any eight lanes that
  // shared memory serves together meet eight different groups of banks, writing and reading.
  LADDER_INLINE uint4& piece(unsigned block, unsigned i) {
    return pieces[4 * block + (i ^ (block / 2 % 4))];
  }
};

// Lane l brings the keystream of block `block`, which is the l-th of its warp.
LADDER_INLINE void xor_transposed(const Job& job, std::size_t block, const State& keystream,
                                  WarpTile& tile) {
  const unsigned lane = threadIdx.x % 32;
#pragma unroll
  for (int i = 0; i < 4; ++i) tile.piece(lane, i) = keystream.quarter(i);
  __syncwarp();
  const uint4* own = &tile.piece(lane / 4, lane % 4);
  const std::size_t start = (block - lane) * kBlockBytes, at = start + 16 * lane;
  if (start + sizeof tile <= job.bytes) {
    // All loads come first: after a store, the compiler must assume that the input has changed.
    uint4 message[4];
#pragma unroll
    for (int i = 0; i < 4; ++i) message[i] = reinterpret_cast<const uint4*>(job.in + at)[32 * i];
#pragma unroll
    for (int i = 0; i < 4; ++i)
      reinterpret_cast<uint4*>(job.out + at)[32 * i] = message[i] ^ own[32 * i];
  } else {
#pragma unroll 1
    for (int i = 0; i < 4; ++i) xor_clipped_piece(job, at + 512 * i, own[32 * i]);
  }
}

}  // namespace salsa20
