// One tile through the bitsliced rounds.
#pragma once

#include "aes/sliced_rounds.cuh"
#include "aes/tiles.cuh"

namespace aes {

// From the state before round `first` to the blocks before the last round key.
template <bool kInverse, Pipe kShiftRows = Pipe::Alu>
LADDER_INLINE void finish_sliced(Slices state, int first, const TiledJob& job,
                                 const SlicedKeys& keys, Block (&blocks)[kSlicedBlocks]) {
  sliced_rounds<kInverse, kShiftRows>(state, keys, first, job.keys.rounds);
  substitute<kInverse>(state);
  unslice<kInverse ? 3 : 1>(state, blocks);
}

template <bool kInverse, Pipe kShiftRows = Pipe::Alu, class Rows>
LADDER_INLINE void sliced_ecb_tile(const TiledJob& job, const SlicedKeys& keys, Rows rows) {
  Block blocks[kSlicedBlocks];
#pragma unroll
  for (int j = 0; j < kSlicedBlocks; ++j) blocks[j] = rows.load(j) ^ job.keys.of_round[0];
  finish_sliced<kInverse, kShiftRows>(sliced(blocks), 1, job, keys, blocks);
  const Block last_key = job.keys.of_round[job.keys.rounds];
#pragma unroll
  for (int j = 0; j < kSlicedBlocks; ++j) rows.store(j, blocks[j] ^ last_key);
}

// `blocks` are from `finish_sliced`.
template <class Rows>
LADDER_INLINE void apply_keystream(const TiledJob& job, Rows rows,
                                   const Block (&blocks)[kSlicedBlocks]) {
  const Block last_key = job.keys.of_round[job.keys.rounds];
  // No load can pass a store, as the buffers may be the same. Four at a time fit in the registers.
  constexpr int kAtOnce = 4;
#pragma unroll
  for (int first = 0; first < kSlicedBlocks; first += kAtOnce) {
    Block message[kAtOnce];
#pragma unroll
    for (int j = 0; j < kAtOnce; ++j) message[j] = rows.load(first + j);
#pragma unroll
    for (int j = 0; j < kAtOnce; ++j)
      rows.store(first + j, message[j] ^ blocks[first + j] ^ last_key);
  }
}

// The ALU instructions that one block needs: S-boxes, ShiftRows and MixColumns with the key in each
// round, 26 for each transposition, and 4 for each XOR with a key or the message.
constexpr double sliced_operations(Mode mode, int rounds, Pipe shift_rows = Pipe::Alu) {
  const double sboxes =
      4.0 * (mode == Mode::Decrypt ? kInverseGates : kForwardGates) / kSlicedBlocks;
  const double shifts = shift_rows == Pipe::Alu ? 24 : 0;
  const double round = sboxes + (shifts + 76 + (mode == Mode::Decrypt ? 48 : 0)) / kSlicedBlocks;
  return mode == Mode::Ctr ? (rounds - 3) * round + sboxes + 26 + 8
                           : (rounds - 1) * round + sboxes + 2 * 26 + 8;
}

}  // namespace aes
