// A warp's keystream for 2 KiB, handed round so that each store covers four whole cache lines.
//
// The result's lines do not start on a block of the keystream: a box lags it by 16 bytes, and a
// message by 32. So a tile opens with the last pieces of the block before, which the warp keeps.
#pragma once

#include "device/launch.cuh"
#include "secretbox/job.hpp"

namespace secretbox {

constexpr unsigned kTilePieces = 128, kTileBytes = kTilePieces * kPieceBytes;

// A lane's share of a tile: pieces lane, lane + 32, lane + 64 and lane + 96.
using Share = uint4[4];

template <Direction kDirection>
class KeystreamTile {
 public:
  // `block` is the one in which the warp's first tile starts.
  LADDER_INLINE void start_with(const State& block) {
#pragma unroll
    for (unsigned i = 0; i < kKept; ++i) pieces[i] = block.quarter(4 - kKept + i);
  }

  // Lane l brings the l-th of the next 32 blocks.
  LADDER_INLINE void exchange(const State& block, Share& share) {
    const unsigned lane = threadIdx.x % 32;
#pragma unroll
    for (unsigned i = 0; i < 4; ++i) pieces[place(kKept + 4 * lane + i)] = block.quarter(i);
    __syncwarp();
    uint4* own = &pieces[place(lane)];
#pragma unroll
    for (unsigned i = 0; i < 4; ++i) share[i] = own[32 * i];
    if (lane < kKept) own[0] = own[kTilePieces];
    __syncwarp();
  }

 private:
  static constexpr unsigned kKept = kDirection == Direction::Seal ? 3 : 2;

  // The permutation of salsa20::WarpTile, which avoids bank conflicts at any such shift.
  LADDER_INLINE static unsigned place(unsigned piece) { return piece ^ (piece / 8 % 4); }

  alignas(128) uint4 pieces[kTilePieces + kKept];
};

}  // namespace secretbox
