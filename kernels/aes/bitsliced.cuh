// AES with no table at all: every value lives in registers.
#pragma once

#include <algorithm>

#include "aes/sliced_tile.cuh"

namespace aes {

constexpr unsigned kSlicedThreads = 128;
constexpr Pipe kSlicedShifts = Pipe::Fma;  // which no table address needs here
// In a span, only the counter's two lowest bytes change.
constexpr unsigned kSpanBlocks = 1 << 16, kSpanTiles = kSpanBlocks / kBandBlocks * kStrips;

LADDER_INLINE Word warp_in_grid() { return of_first_lane(ladder::global_thread_index() / 32); }

template <bool kInverse>
__global__ void __launch_bounds__(kSlicedThreads)
    bitsliced_ecb(const __grid_constant__ TiledJob job, const __grid_constant__ SlicedKeys keys) {
  sliced_ecb_tile<kInverse, kSlicedShifts>(job, keys,
                                           CheckedRows{job, job.tile(warp_in_grid()).index});
}

LADDER_INLINE Slices after_round_two(const TiledJob& job, const SlicedKeys& keys, Word counter) {
  // Block j has j in the lowest bits of byte 14, which is in row 2 and column 3.
  Slices state{};
  state.planes[2][0] = 0xaa000000, state.planes[2][1] = 0xcc000000, state.planes[2][2] = 0xf0000000;
  state = with_each(state, transposed(job.whitened(counter)));
  sliced_rounds<false, kSlicedShifts>(state, keys, 1, 3);
  return state;
}

LADDER_INLINE void finish_if_partial(const TiledJob& job, Tile tile,
                                     const Block (&blocks)[kSlicedBlocks]) {
  const Word ahead = job.whole - tile.index;
  if (ahead % kRowBlocks != 0 || ahead >= kBandBlocks) return;
  Block chosen = blocks[0];
#pragma unroll
  for (int j = 1; j < kSlicedBlocks; ++j) {
#pragma unroll
    for (int c = 0; c < 4; ++c)
      chosen.columns[c] = ahead == j * kRowBlocks ? blocks[j].columns[c] : chosen.columns[c];
  }
  job.finish_partial_block(chosen ^ job.keys.of_round[job.keys.rounds]);
}

// Each of the counter's four lowest bytes reaches a column of its own in round 1, and so S-boxes
// of its own in round 2. The state after that is an XOR of one term for each. A warp takes the same
// tile of several spans, so it keeps the terms of two bytes, and lane n has the change for span n.
static __global__ void __launch_bounds__(kSlicedThreads, 4)
    bitsliced_ctr(const __grid_constant__ TiledJob job, const __grid_constant__ SlicedKeys keys,
                  unsigned spans_each) {
  const unsigned warp = warp_in_grid();
  const Word first_span = job.start() / kSpanBlocks + warp / kSpanTiles * spans_each;
  const Word first = first_span * kSpanTiles + warp % kSpanTiles;
  const Word end = min(first + spans_each * kSpanTiles, job.end_tile());
  const Word begin = first < job.first_tile() ? first + kSpanTiles : first;
  if (begin >= end) return;

  const Slices of_span = after_round_two(job, keys, (first_span + threadIdx.x % 32) * kSpanBlocks);
  Block change{};
#pragma unroll
  for (int r = 0; r < 4; ++r) {
#pragma unroll
    for (int b = 0; b < 8; ++b) change.columns[r] |= of_span.planes[r][b] & 0x01010101u << b;
    change.columns[r] ^= of_first_lane(change.columns[r]);
  }
  const Slices kept = after_round_two(job, keys, job.tile(first).counter);
#pragma unroll 1
  for (Word number = begin; number < end; number += kSpanTiles) {
    Block rows;
#pragma unroll
    for (int r = 0; r < 4; ++r) {
      rows.columns[r] = __shfl_sync(~0u, change.columns[r], (number - first) / kSpanTiles);
    }
    Block blocks[kSlicedBlocks];
    finish_sliced<false, kSlicedShifts>(with_each(kept, rows), 3, job, keys, blocks);
    if (job.bytes % kBlockBytes != 0) finish_if_partial(job, job.tile(number), blocks);
    apply_keystream(job, CheckedRows{job, job.tile(number).index}, blocks);
  }
}

inline void launch_bitsliced(Mode mode, const Job& whole, const SlicedKeys& keys,
                             cudaStream_t stream) {
  for_each_tiled(whole, [&](const TiledJob& job) {
    if (mode != Mode::Ctr) {
      const auto kernel = mode == Mode::Encrypt ? bitsliced_ecb<false> : bitsliced_ecb<true>;
      return ladder::launch(kernel, ladder::cover(job.end_tile() * 32ull, kSlicedThreads), stream,
                            job, keys);
    }
    const unsigned spans = (job.end_tile() - 1) / kSpanTiles - job.first_tile() / kSpanTiles + 1;
    // Setting up costs half a tile. More spans a warp spread that, but must leave enough warps.
    const unsigned spans_each = std::clamp(spans / 32, 1u, 32u);
    const std::size_t warps = ladder::divide_up(spans, spans_each) * kSpanTiles;
    ladder::launch(bitsliced_ctr, ladder::cover(warps * 32, kSlicedThreads), stream, job, keys,
                   spans_each);
  });
}

}  // namespace aes
