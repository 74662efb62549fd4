// CTR's state after round 2, from a small table for each of the counter's four lowest bytes.
//
// Each of those bytes reaches a column of its own in round 1, and so S-boxes of its own in round 2.
// The state is then an XOR of one term for each, and only one term changes within a tile.
#pragma once

#include "aes/t_table_rounds.cuh"
#include "aes/tiles.cuh"

namespace aes {

struct CounterTerms {
  uint4 of_byte[4][256];
  Slices of_band[256 / kSlicedBlocks];  // the terms of the second-lowest byte, eight at a time

  // Every thread of the block calls this.
  template <class Tables>
  LADDER_INLINE void fill(const Tables& tables, const TiledJob& job) {
    const auto two_rounds = [&](Word low) {
      const Block first = full_round<false>(tables, job.whitened(low), job.keys.of_round[1]);
      return full_round<false>(tables, first, job.keys.of_round[2]);
    };
    // Each entry also holds the other three bytes' terms for 0. Four entries leave those in once.
    const Block of_zero = two_rounds(0);
#pragma unroll 1
    for (unsigned i = threadIdx.x; i < 4 * 256; i += blockDim.x) {
      const Block entry = two_rounds(i % 256 << i / 256 * 8) ^ (i < 256 ? of_zero : Block{});
      of_byte[i / 256][i % 256] =
          make_uint4(entry.columns[0], entry.columns[1], entry.columns[2], entry.columns[3]);
    }
    __syncthreads();
  }

  // And then this, if any warp is to call `of_tile`.
  LADDER_INLINE void fill_bands() {
    if (threadIdx.x < 256 / kSlicedBlocks) {
      Block blocks[kSlicedBlocks];
#pragma unroll
      for (int j = 0; j < kSlicedBlocks; ++j) blocks[j] = term(1, threadIdx.x * kSlicedBlocks + j);
      of_band[threadIdx.x] = sliced(blocks);
    }
    __syncthreads();
  }

  // What all blocks of this thread's tile share.
  LADDER_INLINE Block common(Tile tile) const {
    const Word c = tile.counter;
    return term(0, byte_of(c, 0)) ^ term(2, byte_of(c, 2)) ^ term(3, byte_of(c, 3));
  }

  LADDER_INLINE Block of_row(Tile tile, int j) const {
    return term(1, byte_of(tile.counter, 1) + j);
  }

  LADDER_INLINE Slices of_tile(Tile tile) const {
    return with_each(of_band[byte_of(tile.counter, 1) / kSlicedBlocks], transposed(common(tile)));
  }

 private:
  LADDER_INLINE Block term(int byte, unsigned value) const {
    const uint4 entry = of_byte[byte][value];
    return {{entry.x, entry.y, entry.z, entry.w}};
  }
};

}  // namespace aes
