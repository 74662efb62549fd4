// T-table rounds for one tile of a whole band, and for the blocks outside those bands.
#pragma once

#include "aes/counter_terms.cuh"

namespace aes {

// Rounds kFirst to kEnd - 1. Several blocks in step give a warp more lookups in flight.
template <bool kInverse, int kFirst, int kEnd, int kAtOnce, class Tables>
LADDER_INLINE void table_rounds(const Tables& tables, Block (&states)[kAtOnce],
                                const RoundKeys& keys) {
#pragma unroll
  for (int round = kFirst; round < kEnd; ++round) {
#pragma unroll
    for (Block& state : states) state = full_round<kInverse>(tables, state, keys.of_round[round]);
  }
}

template <Mode kMode, int kAtOnce, class Tables>
LADDER_INLINE void table_tile(const TiledJob& job, const Tables& tables, const CounterTerms& terms,
                              Tile tile) {
  constexpr bool kCtr = kMode == Mode::Ctr, kInverse = kMode == Mode::Decrypt;
  const RoundKeys& keys = job.keys;
  const Block common = kCtr ? terms.common(tile) : keys.of_round[0];
  const Block last_key = keys.of_round[keys.rounds];
  WholeRows rows(job, tile);
#pragma unroll 1
  for (int first = 0; first < kSlicedBlocks; first += kAtOnce, rows.skip(kAtOnce)) {
    Block message[kAtOnce], states[kAtOnce];
#pragma unroll
    for (int j = 0; j < kAtOnce; ++j) {
      message[j] = rows.load(j);
      states[j] = common ^ (kCtr ? terms.of_row(tile, first + j) : message[j]);
    }
    // Two branches cost less than a kernel for each key size costs to compile.
    table_rounds<kInverse, kCtr ? 3 : 1, 10>(tables, states, keys);
    if (keys.rounds > 10) {
      table_rounds<kInverse, 10, 12>(tables, states, keys);
      if (keys.rounds > 12) table_rounds<kInverse, 12, 14>(tables, states, keys);
    }
#pragma unroll
    for (Block& state : states) state = last_round<kInverse>(tables, state, last_key);
#pragma unroll
    for (int j = 0; j < kAtOnce; ++j) rows.store(j, kCtr ? states[j] ^ message[j] : states[j]);
  }
}

constexpr double tile_lookups(Mode mode, int rounds) {
  return 16 * (rounds - (mode == Mode::Ctr ? 2 : 0));
}

// Every thread of the grid calls this, for the blocks before and after the whole bands. There are
// few, so the code is as small as can be, and consecutive warps of them go to different SMs.
template <Mode kMode, class Tables>
LADDER_INLINE void table_edges(const TiledJob& job, const Tables& tables) {
  constexpr bool kCtr = kMode == Mode::Ctr, kInverse = kMode == Mode::Decrypt;
  const RoundKeys& keys = job.keys;
  const Word in_bands = job.whole_bands() * kBandBlocks, count = job.blocks() - in_bands;
#pragma unroll 1
  for (Word n = (threadIdx.x / 32 * gridDim.x + blockIdx.x) * 32 + threadIdx.x % 32; n < count;
       n += gridDim.x * blockDim.x) {
    const Word i = n < job.head() ? n : n + in_bands;
    Block state = kCtr ? job.whitened(job.start() + i) : job.load(i) ^ keys.of_round[0];
#pragma unroll 1
    for (int round = 1; round < keys.rounds; ++round)
      state = full_round<kInverse>(tables, state, keys.of_round[round]);
    state = last_round<kInverse>(tables, state, keys.of_round[keys.rounds]);
    if (kCtr && i == job.whole) {
      job.finish_partial_block(state);
    } else {
      job.store(i, kCtr ? state ^ job.load(i) : state);
    }
  }
}

}  // namespace aes
